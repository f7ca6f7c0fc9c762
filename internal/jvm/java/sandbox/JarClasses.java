package clew.worker;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Keeps the class files of the classpath's JARs from one class loader to the next. A request through Spring loads thousands, and
 * would otherwise search for and inflate each again. The classes themselves cannot be shared: their static fields would carry
 * one batch's state and locale into the next, and their caches would keep its loader alive.
 */
public final class JarClasses {
    /** The most bytes that are kept. They are outside the heap, whose size tells whether a subject has filled it. */
    private static final int MAX_KEPT = 32 << 20;

    /** A class file, and the manifest of its JAR or null. */
    record Found(ByteBuffer bytes, CodeSource source, Manifest manifest) {}

    final URL[] classpath;

    private final URLClassLoader finder;
    private final List<File> directories = new ArrayList<>();
    private final Map<String, Jar> jarsByURL = new HashMap<>();
    private final Map<String, Found> kept = new HashMap<>();
    private int keptBytes;

    JarClasses(List<String> entries) throws IOException {
        classpath = new URL[entries.size()];
        for (int i = 0; i < classpath.length; i++) {
            File entry = new File(entries.get(i));
            classpath[i] = entry.toURI().toURL();
            if (classpath[i].getPath().endsWith("/")) {
                directories.add(entry);
            } else {
                jarsByURL.put(classpath[i] + "!/", new Jar(entry, classpath[i]));
            }
        }
        finder = new URLClassLoader(classpath, null);
    }

    /** Returns null for a class that the loader must look for itself, such as one in a directory, which a build may change at any time. */
    synchronized Found find(String name) throws ClassNotFoundException {
        String file = name.replace('.', '/') + ".class";
        for (File directory : directories) {
            if (new File(directory, file).exists()) {
                return null;
            }
        }
        try {
            return kept.containsKey(file) ? kept.get(file) : read(file);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private Found read(String file) throws IOException {
        URL url = finder.findResource(file);
        Jar jar = url == null ? null : jarsByURL.get(url.getPath().substring(0, url.getPath().lastIndexOf("!/") + 2));
        JarEntry entry = jar == null ? null : jar.open().getJarEntry(file);
        if (entry == null) {
            return null;
        }
        byte[] bytes;
        try (InputStream in = jar.open().getInputStream(entry)) {
            bytes = in.readAllBytes();
        }
        boolean fits = bytes.length <= MAX_KEPT - keptBytes;
        ByteBuffer buffer = fits ? ByteBuffer.allocateDirect(bytes.length).put(bytes).flip() : ByteBuffer.wrap(bytes);
        Found found = new Found(buffer, new CodeSource(jar.url, entry.getCodeSigners()), jar.open().getManifest());
        if (fits) {
            kept.put(file, found);
            keptBytes += bytes.length;
        }
        return found;
    }

    private static final class Jar {
        final URL url;
        private final File file;
        private JarFile opened;

        Jar(File file, URL url) {
            this.file = file;
            this.url = url;
        }

        JarFile open() throws IOException {
            if (opened == null) {
                opened = new JarFile(file, true, JarFile.OPEN_READ, JarFile.runtimeVersion());
            }
            return opened;
        }
    }
}
