package org.junit.jupiter.api.function;

/** The code that an assertion runs. */
@FunctionalInterface
public interface ThrowingSupplier<T> {
    T get() throws Throwable;
}
