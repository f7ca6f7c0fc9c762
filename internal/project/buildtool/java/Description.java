package clew.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The lines that Clew reads: a key, a tab and a value. */
final class Description {
    final List<String> lines = new ArrayList<>();

    void add(String key, String value) {
        lines.add(key + "\t" + value.replaceAll("[\r\n]+", " "));
    }

    void addFile(String key, String path) throws IOException {
        add(key, new File(path).getCanonicalPath());
    }
}
