package org.junit;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a test. The check has its own limit on time. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Test {
    long timeout() default 0;
}
