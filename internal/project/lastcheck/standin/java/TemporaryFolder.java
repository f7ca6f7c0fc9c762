package org.junit.rules;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** A new directory for each test. The guard deletes it. */
public class TemporaryFolder {
    private File root;

    public void create() throws IOException {
        root = Files.createTempDirectory("junit").toFile();
    }

    public File getRoot() {
        return root;
    }
}
