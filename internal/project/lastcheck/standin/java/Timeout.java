package org.junit.jupiter.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.TimeUnit;

/** Limits the time of a test. The check has its own limit. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Timeout {
    long value();

    TimeUnit unit() default TimeUnit.SECONDS;
}
