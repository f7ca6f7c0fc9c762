package org.junit.jupiter.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a method that runs after each test. */
@Retention(RetentionPolicy.RUNTIME)
public @interface AfterEach {}
