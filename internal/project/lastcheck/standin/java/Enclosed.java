package org.junit.experimental.runners;

/** Names the runner of a class whose tests are in nested classes. */
public final class Enclosed {
    private Enclosed() {}
}
