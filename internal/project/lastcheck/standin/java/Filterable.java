package org.junit.runner.manipulation;

/** Lets Mockito's runner load. */
public interface Filterable {}
