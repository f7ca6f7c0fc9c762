package jdk.internal.event;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The guard's rules for files. A hook's file is a String, a File or a Path, and the hooked method goes on with the one
 * that the check returns.
 *
 * <p>The scratch directory overlays the project, in which the tests will run. What an initializer makes in the project
 * goes to the same place in the scratch directory, and any other name there stands for the project's file.
 */
public final class ClewFiles {
    private static final String WRITES = "writes a file";
    private static final String DELETES = "deletes a file";
    private static final String READS = "reads a file that is not on the classpath";
    private static final String LISTS = "lists a directory that is not on the classpath";

    private static final Set<String> DEVICES = Set.of("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom");

    /** Parts of the JDK that read the system's files for their own needs. */
    private static final String[] SYSTEM_READERS = {
        "jdk.internal.platform.", "sun.awt.", "sun.font.", "sun.java2d.", "sun.net.dns.", "sun.net.www.MimeTable",
        "sun.nio.fs.MimeTypesFileTypeDetector", "sun.security.provider.SeedGenerator", "com.sun.management.",
    };

    private static final String LOADERS = "jdk.internal.loader.";

    private static Path scratch;
    private static Path project;
    private static Path workingDirectory;

    /** The names of the files and directories that any code may read. */
    private static final Set<String> RESOURCES = new HashSet<>(DEVICES);

    /** Directories of the classpath that hold the whole project. Only a class loader or a URL may read files there. */
    private static final List<Path> ENTRIES_WITH_PROJECT = new ArrayList<>();

    /** The files that the current class loader's initializers have written. A test that runs alone would not find the others. */
    private static final Set<Path> WRITTEN = ConcurrentHashMap.newKeySet();

    /** Whether a static initializer has written to the scratch directory. */
    public static volatile boolean scratchUsed;

    private ClewFiles() {}

    static void arm(Path scratchDirectory, Path projectDirectory, List<String> classpath) throws IOException {
        scratch = scratchDirectory.toRealPath();
        project = projectDirectory.toRealPath();
        workingDirectory = Path.of("").toRealPath();
        RESOURCES.add(System.getProperty("java.home"));
        RESOURCES.add(scratch.getParent().toString());
        RESOURCES.add(scratchDirectory.getParent().toString());
        for (String entry : classpath) {
            File file = new File(entry).getAbsoluteFile();
            File real = file.isDirectory() ? file.getCanonicalFile() : file;
            if (project.startsWith(real.toPath())) {
                ENTRIES_WITH_PROJECT.add(real.toPath());
            } else {
                RESOURCES.add(file.getPath());
                RESOURCES.add(real.getPath());
            }
        }
    }

    static Path workerDirectory() {
        return scratch.getParent();
    }

    /** Returns the regular file that a name stands for, given that the scratch directory overlays the project, or null. */
    static Path inScratchOrProject(File file) {
        Path given = pathOf(file);
        if (given == null) {
            return null;
        }
        Path absolute = workingDirectory.resolve(given);
        Path name = nameInProject(absolute);
        for (Path place : name == null ? List.of(absolute) : List.of(project.resolve(name), scratch.resolve(name))) {
            if (Files.isRegularFile(place)) {
                return place;
            }
        }
        return null;
    }

    public static void forgetClasses() {
        WRITTEN.clear();
    }

    /** Reports whether a text contains the path of the project, the JDK or an entry of the classpath. */
    public static boolean containsLocalPath(String text) {
        if (text.indexOf(File.separatorChar) < 0) {
            return false;
        }
        for (String place : RESOURCES) {
            if (text.contains(place) && !DEVICES.contains(place)) {
                return true;
            }
        }
        return project.getParent() != null && text.contains(project.toString());
    }

    public static Object read(Object file) {
        return checkRead(file, READS);
    }

    public static Object list(Object directory) {
        return checkRead(directory, LISTS);
    }

    /** For a question about a file: whether it exists, its size and the like. */
    public static Object probe(Object file) {
        return checkRead(file, null);
    }

    /** For a read whose file the hook cannot tell. */
    public static void readUnnamed() {
        ClewGuard.stop(READS);
    }

    /** For a method that resolves a file against the working directory. */
    public static void locate(Object file) {
        if (!(file instanceof Path path ? path.isAbsolute() : ((File) file).isAbsolute())) {
            ClewEnvironment.observe();
        }
    }

    public static Object create(Object file) {
        return write(file, WRITES, false);
    }

    public static Object change(Object file) {
        return write(file, WRITES, true);
    }

    public static Object delete(Object file) {
        return write(file, DELETES, true);
    }

    /** For a change whose file the hook cannot tell, and for links, which could lead outside. */
    public static void alter() {
        if (!ClewTempDirs.isForJUnit()) {
            ClewGuard.stop(WRITES);
        }
    }

    public static void deleteRelative() {
        ClewGuard.stop(DELETES);
    }

    public static Object openOutput(Object file, boolean append) {
        return write(file, WRITES, !append);
    }

    public static Object openRandomAccess(Object file, int mode) {
        int readOnly = 1;
        return mode == readOnly ? read(file) : change(file);
    }

    public static Object open(Object file, Object options) {
        Set<?> set = (Set<?>) options;
        if (!changes(set)) {
            return read(file);
        }
        boolean onlyAdds = set.contains(StandardOpenOption.APPEND) || set.contains(StandardOpenOption.CREATE_NEW);
        return write(file, WRITES, !onlyAdds || set.contains(StandardOpenOption.DELETE_ON_CLOSE));
    }

    public static void openRelative(Object options) {
        if (changes((Set<?>) options)) {
            ClewGuard.stop(WRITES);
        }
    }

    /** A channel that was opened to append can still truncate its file. */
    public static void truncate(Object channel) {
        change(ClewGuard.field(channel.getClass(), channel, "path"));
    }

    public static Object makeDirectory(Object file) {
        // Files.createDirectories tries even a directory that exists, such as the scratch directory.
        if (file != null && ClewGuard.enter()) {
            try {
                Path path = pathOf(file);
                if (path != null && Files.isDirectory(path) && new ClewStack().isForInitializer()) {
                    return file;
                }
            } finally {
                ClewGuard.leave();
            }
        }
        return create(file);
    }

    public static Object makeTemporary(Object directory) {
        File parent = directory == null ? new File(System.getProperty("java.io.tmpdir")) : (File) directory;
        if (directory == null && ClewTempDirs.isForJUnit()) {
            return null;
        }
        File example = new File(parent, "clew-temporary");
        File moved = (File) create(example);
        return moved == example ? directory : moved.getParentFile();
    }

    private static boolean changes(Set<?> options) {
        for (Object option : options) {
            if (option == StandardOpenOption.WRITE
                    || option == StandardOpenOption.APPEND
                    || option == StandardOpenOption.DELETE_ON_CLOSE) {
                return true;
            }
        }
        return false;
    }

    /** Stops the test for the given reason if it would read what it may not. The reason is null for a probe, which reads nothing. */
    private static Object checkRead(Object file, String reason) {
        if (file == null || !ClewGuard.enter()) {
            return file;
        }
        try {
            Path given = isResource(file.toString()) ? null : pathOf(file);
            return given == null || ClewTempDirs.contains(given) ? file : checkReadOutside(file, given, reason);
        } finally {
            ClewGuard.leave();
        }
    }

    /** Checks a file that is not on the classpath, and redirects it to the scratch directory or the project, whichever has it. */
    private static Object checkReadOutside(Object file, Path given, String reason) {
        Path absolute = workingDirectory.resolve(given);
        Path name = nameInProject(absolute);
        Path real = name == null ? absolute : project.resolve(name);
        Path overlay = name == null ? null : scratch.resolve(name).normalize();
        boolean exists = Files.exists(real);
        boolean made = overlay != null && overlay.startsWith(scratch) && !overlay.equals(scratch) && Files.exists(overlay);
        if (made && !exists) {
            if (!WRITTEN.contains(overlay) && !ClewGuard.runsFramework) {
                ClewEnvironment.probeFile(new ClewStack(), name, true);
            }
            return overlay.equals(absolute) ? file : sameKindAs(file, overlay);
        }
        ClewStack stack = new ClewStack();
        if (isInternalAccess(stack, absolute, reason) || given.isAbsolute() && !absolute.startsWith(scratch) && leadsToResource(absolute)) {
            return file;
        }
        // An initializer may not list even a missing directory: no test shows what it would do with the files that appear later.
        if (LISTS.equals(reason) ? Files.isDirectory(real) || stack.isForInitializer() : reason != null && exists && !Files.isDirectory(real)) {
            ClewGuard.stop(reason);
        }
        Path relative = name == null ? given : name;
        ClewEnvironment.probeFile(stack, relative, exists);
        return exists && !made && !real.equals(absolute) && !relative.toString().isEmpty() ? sameKindAs(file, real) : file;
    }

    /** Reports whether the JDK or a test framework looks at a file for its own needs. */
    private static boolean isInternalAccess(ClewStack stack, Path file, String reason) {
        if (stack.isJDKSettingUp() || stack.cameThrough(SYSTEM_READERS) || ClewGuard.runsFramework && stack.isForTool()) {
            return true;
        }
        String name = file.toString();
        if (stack.cameThrough(LOADERS) && (reason == null || name.endsWith(".jar") || name.endsWith(".class"))) {
            return true;
        }
        for (Path entry : ENTRIES_WITH_PROJECT) {
            if (file.normalize().startsWith(entry) && stack.cameThrough(LOADERS, "sun.net.www.protocol.")) {
                return true;
            }
        }
        return false;
    }

    /** Reports whether any code may read a file. It goes by the name alone, for speed: class loaders ask for each class and entry. */
    private static boolean isResource(String name) {
        if (name.contains("..") || name.startsWith(scratch.toString())) {
            return false;
        }
        for (int end = name.length(); end > 0; end = name.lastIndexOf(File.separatorChar, end - 1)) {
            if (RESOURCES.contains(name.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    private static boolean leadsToResource(Path path) {
        try {
            return isResource(path.toFile().getCanonicalPath());
        } catch (IOException e) {
            return false;
        }
    }

    /**
     * Stops the test, unless it writes in its temporary directory, or an initializer writes in the project and destroys none of
     * its files. The latter goes to the scratch directory.
     */
    private static Object write(Object file, String reason, boolean destroys) {
        if (file == null || !ClewGuard.enter()) {
            return file; // For null, the JDK is about to throw a NullPointerException.
        }
        try {
            Path given = pathOf(file);
            if (given != null && (ClewTempDirs.contains(given) || ClewTempDirs.adopt(given))) {
                return file;
            }
            Path absolute = given == null ? null : workingDirectory.resolve(given);
            Path name = given == null ? null : nameInProject(absolute);
            if (name == null || !new ClewStack().isForInitializer() || !inScratch(scratch.resolve(name))) {
                throw ClewGuard.refusal(reason);
            }
            Path overlay = scratch.resolve(name);
            Path real = project.resolve(name);
            if (destroys && Files.exists(real, LinkOption.NOFOLLOW_LINKS)) {
                throw ClewGuard.refusal((reason.equals(DELETES) ? "deletes" : "overwrites") + " the project's " + name + " in a static initializer");
            }
            scratchUsed = true;
            WRITTEN.add(overlay.normalize());
            mirror(real, overlay);
            return overlay.equals(absolute) ? file : sameKindAs(file, overlay);
        } finally {
            ClewGuard.leave();
        }
    }

    /** Gives the scratch directory the project's directories above a file, and the file too, though empty. */
    private static void mirror(Path real, Path overlay) {
        try {
            if (Files.isDirectory(real.getParent())) {
                Files.createDirectories(Files.isDirectory(real) ? overlay : overlay.getParent());
            }
            if (Files.exists(real) && !Files.exists(overlay)) {
                Files.createFile(overlay);
            }
        } catch (IOException e) {
            throw ClewGuard.refusal(WRITES);
        }
    }

    /** Returns a path relative to the scratch directory or the project, with any ".." as it is, or null if it is in neither. */
    private static Path nameInProject(Path absolute) {
        Path base = absolute.startsWith(scratch) ? scratch : project;
        if (!absolute.startsWith(base)) {
            return null;
        }
        return absolute.equals(base) ? Path.of("") : absolute.subpath(base.getNameCount(), absolute.getNameCount());
    }

    private static Path pathOf(Object file) {
        try {
            Path path = file instanceof Path given ? given : Path.of(file.toString());
            return path.getFileSystem() == scratch.getFileSystem() ? path : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** Returns a path as an object of the same kind as a hook's file. */
    private static Object sameKindAs(Object file, Path path) {
        return file instanceof Path ? path : file instanceof File ? path.toFile() : path.toString();
    }

    /** Some operations act on a link and others on its target, so both must be inside. */
    static boolean inScratch(Path path) {
        return leadsToScratch(path) && leadsToScratch(path.getParent());
    }

    private static boolean leadsToScratch(Path path) {
        while (path != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            if (path.endsWith("..")) {
                return false;
            }
            path = path.getParent();
        }
        try {
            return path != null && path.toRealPath().startsWith(scratch);
        } catch (IOException danglingLink) {
            return false;
        }
    }
}
