package jdk.internal.event;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Lets each class loader of a subject load its native libraries. A JVM gives a library's file to one loader only, so every
 * later loader gets a copy of the file, and with it fresh native state.
 */
public final class ClewLibraries {
    /** A library may stay mapped as long as the JVM lives, so this many bytes of them call for a new JVM. */
    private static final long MAX_LOADED = 256 << 20;

    /**
     * The first loader of each library, which gets the file itself. Holding the loader keeps the library loaded, and so too
     * those that it links to by a path from its own directory, where a copy could not find them.
     */
    private static final Map<Path, ClassLoader> OWNERS = new HashMap<>();

    /** For each later loader, the copy of each library. */
    private static final Map<ClassLoader, Map<Path, File>> COPIES = new WeakHashMap<>();

    private static final List<File> TO_DELETE = new ArrayList<>();
    private static long loaded;

    private ClewLibraries() {}

    /** For ClassLoader.loadLibrary: has the hook of {@link #choose} installed, which few subjects need. */
    public static void prepare(Object caller) {
        if (isSubjects(caller)) {
            ClewGuard.resolveHidden("jdk.internal.loader.NativeLibraries");
        }
    }

    private static boolean isSubjects(Object caller) {
        return caller instanceof Class<?> type && !type.getModule().isNamed();
    }

    /** Returns the file to load for a class that asks for the given one, which may not exist. */
    public static Object choose(Object file, Object caller) {
        if (!isSubjects(caller) || !ClewGuard.enter()) {
            return file;
        }
        try {
            Path library = ClewFiles.inScratchOrProject((File) file);
            return library == null ? file : fileFor(((Class<?>) caller).getClassLoader(), library.toRealPath());
        } catch (IOException e) {
            throw new UnsatisfiedLinkError("Clew cannot copy " + file + " to its temporary directory: " + e);
        } finally {
            ClewGuard.leave();
        }
    }

    private static synchronized File fileFor(ClassLoader loader, Path library) throws IOException {
        if (!OWNERS.containsKey(library)) {
            OWNERS.put(library, loader);
            loaded += Files.size(library);
        }
        if (OWNERS.get(library) == loader) {
            return library.toFile();
        }
        COPIES.putIfAbsent(loader, new HashMap<>());
        Map<Path, File> copies = COPIES.get(loader);
        if (!copies.containsKey(library)) {
            Path directory = Files.createTempDirectory(ClewFiles.workerDirectory(), "library");
            File copy = Files.copy(library, directory.resolve(library.getFileName())).toFile();
            copies.put(library, copy);
            TO_DELETE.add(copy);
            loaded += copy.length();
        }
        return copies.get(library);
    }

    /** Deletes the copies of the loaders so far. Windows refuses that, and there they go with the worker's directory. */
    public static synchronized void forgetClasses() {
        if (TO_DELETE.isEmpty() || !ClewGuard.enter()) {
            return;
        }
        try {
            for (File copy : TO_DELETE) {
                copy.delete();
                copy.getParentFile().delete();
            }
            TO_DELETE.clear();
        } finally {
            ClewGuard.leave();
        }
    }

    /** Reports whether the libraries take so much memory that the JVM should be replaced. */
    public static synchronized boolean areTooLarge() {
        return loaded > MAX_LOADED;
    }
}
