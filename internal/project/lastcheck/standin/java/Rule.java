package org.junit;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a field whose object acts around each test. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Rule {}
