package org.junit;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a method that runs before each test. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Before {}
