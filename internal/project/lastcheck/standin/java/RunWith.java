package org.junit.runner;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Names the runner of a class. */
@Retention(RetentionPolicy.RUNTIME)
public @interface RunWith {
    Class<?> value();
}
