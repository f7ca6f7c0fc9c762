package org.junit.jupiter.api.io;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a field that gets a new directory for each test. */
@Retention(RetentionPolicy.RUNTIME)
public @interface TempDir {}
