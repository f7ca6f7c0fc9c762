package org.junit.jupiter.api.extension;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Names the extensions of a class. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ExtendWith {
    Class<?>[] value();
}
