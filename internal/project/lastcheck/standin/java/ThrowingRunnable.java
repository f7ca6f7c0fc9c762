package org.junit.function;

/** The code that an assertion runs. */
@FunctionalInterface
public interface ThrowingRunnable {
    void run() throws Throwable;
}
