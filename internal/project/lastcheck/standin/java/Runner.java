package org.junit.runner;

/** Lets Mockito's runner load. */
public abstract class Runner {
    protected Runner() {}
}
