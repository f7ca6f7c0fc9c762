package org.junit;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a method that runs after each test. */
@Retention(RetentionPolicy.RUNTIME)
public @interface After {}
