package org.junit.jupiter.api.extension;

/** Lets Mockito's extension load. */
public interface AfterEachCallback {}
