package clew.check;

import clew.worker.JarClasses;
import clew.worker.JdkLoader;
import clew.worker.SubjectLoader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads one test class and a fresh copy of the subject. */
final class TestLoader extends SubjectLoader {
    private final Map<String, byte[]> compiled = new HashMap<>();
    private final Frameworks frameworks;

    /** Reads the archive of test classes at once, since the guard lets a test read only the project's classpath. */
    TestLoader(String archive, JarClasses jars, Frameworks frameworks) throws IOException {
        // Mockito can mock a type that is not public only if the type's loader descends from its own.
        super(jars, new JdkLoader(frameworks));
        this.frameworks = frameworks;
        try (ZipFile zip = new ZipFile(archive)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                compiled.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
    }

    boolean usesMockito() {
        for (byte[] bytes : compiled.values()) {
            if (new String(bytes, StandardCharsets.ISO_8859_1).contains("org/mockito/")) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = compiled.get(name.replace('.', '/') + ".class");
        if (bytes != null) {
            return defineClass(name, bytes, 0, bytes.length);
        }
        // Mockito's classes for JUnit need JUnit's own, so they belong in this loader if those are Clew's.
        boolean needsStandIn = name.startsWith("org.mockito.junit.") && compiled.containsKey("clew/standin/Compare.class");
        return Frameworks.holds(name) && !needsStandIn && !isUnderTest(name) ? frameworks.loadClass(name) : super.findClass(name);
    }

    /**
     * Reports whether a class is of a library that is itself the subject, such as Hamcrest. A test can use the protected and
     * package-private members of its package only if one loader has both. JUnit stays shared, since it runs the tests.
     */
    private boolean isUnderTest(String name) {
        String library = Frameworks.libraryOf(name).replace('.', '/');
        return !library.contains("junit") && !library.contains("opentest4j")
                && compiled.keySet().stream().anyMatch(file -> file.startsWith(library));
    }
}
