package org.junit.jupiter.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a method that runs before each test. */
@Retention(RetentionPolicy.RUNTIME)
public @interface BeforeEach {}
