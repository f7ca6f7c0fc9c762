package jdk.internal.event;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The temporary directories of the current test, in which it may do as it likes with files. They are in the worker's own
 * directory. No test can make a link, so only a ".." could lead out of one, and a path that has one is not taken to be inside.
 */
public final class ClewTempDirs {
    /** How the test frameworks' names for their temporary directories start. */
    private static final List<String> FRAMEWORKS = List.of("junit", "testng");

    private static final List<Path> ROOTS = new CopyOnWriteArrayList<>();
    private static int created;

    private ClewTempDirs() {}

    /** Makes a directory for a replay. Its name, that name's length and its depth change, so that no test comes to assert them. */
    public static Path create() throws IOException {
        boolean checking = ClewGuard.enter();
        try {
            created++;
            Path root = ClewFiles.workerDirectory().resolve("test" + Long.toString(System.nanoTime(), 36) + "x".repeat(created % 7));
            ROOTS.add(Files.createDirectory(root));
            return ClewEnvironment.imitating ? Files.createDirectory(root.resolve("t" + created)) : root;
        } finally {
            if (checking) {
                ClewGuard.leave();
            }
        }
    }

    /** Reports whether the current test has a directory. */
    public static boolean any() {
        return !ROOTS.isEmpty();
    }

    private static boolean isNamedInside(Path path) {
        for (Path root : ROOTS) {
            if (path.startsWith(root)) {
                return true;
            }
        }
        return false;
    }

    /** Reports whether a path is in one of the directories, and does not lead out of it. */
    static boolean contains(Path path) {
        if (!isNamedInside(path) || !path.normalize().equals(path)) {
            return false;
        }
        for (Path above = path; isNamedInside(above); above = above.getParent()) {
            if (Files.isSymbolicLink(above)) {
                return false;
            }
        }
        return true;
    }

    /** Reports whether a test framework is about to make a temporary directory at this path, and then takes it for one. */
    static boolean adopt(Path path) {
        if (!ClewGuard.runsFramework || !Path.of(System.getProperty("java.io.tmpdir")).equals(path.getParent()) || !ClewFiles.inScratch(path)) {
            return false;
        }
        for (String prefix : FRAMEWORKS) {
            if (path.getFileName().toString().startsWith(prefix)) {
                return ROOTS.add(path);
            }
        }
        return false;
    }

    /**
     * Reports whether the JDK is called by the code of JUnit that makes and deletes temporary directories. Before 4.13 that makes
     * a temporary file, and then a directory in its place. JUnit 5 clears the attributes of what it deletes.
     */
    static boolean isForJUnit() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getModuleName() == null) {
                String caller = frame.getClassName();
                return ClewGuard.runsFramework
                        && (caller.equals("org.junit.rules.TemporaryFolder") || caller.startsWith("org.junit.jupiter.engine.extension.TempDirectory"));
            }
        }
        return false;
    }

    /** Deletes the directories, once their test is over. */
    public static void removeAll() {
        boolean checking = !ROOTS.isEmpty() && ClewGuard.enter();
        try {
            for (Path root : ROOTS) {
                remove(root.toFile());
            }
            ROOTS.clear();
        } finally {
            if (checking) {
                ClewGuard.leave();
            }
        }
    }

    private static void remove(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        for (File child : children == null ? new File[0] : children) {
            remove(child);
        }
        file.delete(); // What is left goes with the worker's directory.
    }
}
