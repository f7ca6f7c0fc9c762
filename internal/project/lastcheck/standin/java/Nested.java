package org.junit.jupiter.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks an inner class of tests. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Nested {}
