package org.junit.jupiter.api.function;

/** The code that an assertion runs. */
@FunctionalInterface
public interface Executable {
    void execute() throws Throwable;
}
