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

    /** Directories of the classpath that hold the whole project. Only what is asked for as a resource is one there. */
    private static final List<Path> WIDE_ENTRIES = new ArrayList<>();

    /** The files that the current class loader's initializers have written. A test that runs alone would not find the others. */
    private static final Set<Path> WRITTEN = ConcurrentHashMap.newKeySet();

    /** Whether a static initializer has been let at the scratch directory. */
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
                WIDE_ENTRIES.add(real.toPath());
            } else {
                RESOURCES.add(file.getPath());
                RESOURCES.add(real.getPath());
            }
        }
    }

    public static void forgetClasses() {
        WRITTEN.clear();
    }

    /** Reports whether a text names a place of this machine that a subject can learn of. */
    public static boolean namesPlace(String text) {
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
        return look(file, READS);
    }

    public static Object list(Object directory) {
        return look(directory, LISTS);
    }

    /** For a question about a file: whether it exists, its size and the like. */
    public static Object probe(Object file) {
        return look(file, null);
    }

    /** For a read whose file the hook cannot tell. */
    public static void readUnnamed() {
        ClewGuard.stop(READS);
    }

    /** For a method that resolves a file against the working directory. */
    public static void locate(Object file) {
        if (!(file instanceof Path path ? path.isAbsolute() : ((File) file).isAbsolute())) {
            ClewMachine.look();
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
        ClewGuard.stop(WRITES);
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

    /** A channel that was opened to append can still cut its file. */
    public static void truncate(Object channel) {
        change(ClewGuard.field(channel, "path"));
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

    /** If the file has contents to give away, stops the test with the given reason. A probe has none. */
    private static Object look(Object file, String reason) {
        if (file == null || !ClewGuard.enter()) {
            return file;
        }
        try {
            Path given = isResource(file.toString()) ? null : pathOf(file);
            return given == null ? file : lookOutside(file, given, reason);
        } finally {
            ClewGuard.leave();
        }
    }

    private static Object lookOutside(Object file, Path given, String reason) {
        Path absolute = workingDirectory.resolve(given);
        Path name = nameInProject(absolute);
        Path real = name == null ? absolute : project.resolve(name);
        Path own = name == null ? null : scratch.resolve(name).normalize();
        boolean exists = Files.exists(real);
        boolean made = own != null && own.startsWith(scratch) && !own.equals(scratch) && Files.exists(own);
        if (made && !exists) {
            if (!WRITTEN.contains(own) && !ClewGuard.hostsGuest) {
                ClewMachine.seek(new ClewStack(), name, true);
            }
            return own.equals(absolute) ? file : like(file, own);
        }
        ClewStack stack = new ClewStack();
        if (isHousekeeping(stack, absolute, reason) || given.isAbsolute() && !absolute.startsWith(scratch) && leadsToResource(absolute)) {
            return file;
        }
        // What an initializer would do to the files that appear in a directory later, no test can show.
        if (LISTS.equals(reason) ? Files.isDirectory(real) || stack.isForInitializer() : reason != null && exists && !Files.isDirectory(real)) {
            ClewGuard.stop(reason);
        }
        Path relative = name == null ? given : name;
        ClewMachine.seek(stack, relative, exists);
        return exists && !made && !real.equals(absolute) && !relative.toString().isEmpty() ? like(file, real) : file;
    }

    /** Reports whether the JDK or a test framework looks at a file for its own needs. */
    private static boolean isHousekeeping(ClewStack stack, Path file, String reason) {
        if (stack.isJDKSettingUp() || stack.cameThrough(SYSTEM_READERS) || ClewGuard.hostsGuest && stack.isTools()) {
            return true;
        }
        String name = file.toString();
        if (stack.cameThrough(LOADERS) && (reason == null || name.endsWith(".jar") || name.endsWith(".class"))) {
            return true;
        }
        for (Path entry : WIDE_ENTRIES) {
            if (file.normalize().startsWith(entry) && stack.cameThrough(LOADERS, "sun.net.www.protocol.")) {
                return true;
            }
        }
        return false;
    }

    /** Goes by the name alone, since a class loader asks for each class and each entry. */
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

    /** Stops the test, unless an initializer writes in the project and spares what is there. */
    private static Object write(Object file, String reason, boolean cuts) {
        if (file == null || !ClewGuard.enter()) {
            return file; // For null, the JDK is about to throw a NullPointerException.
        }
        try {
            Path given = pathOf(file);
            Path absolute = given == null ? null : workingDirectory.resolve(given);
            Path name = given == null ? null : nameInProject(absolute);
            if (name == null || !new ClewStack().isForInitializer() || !inScratch(scratch.resolve(name))) {
                throw ClewGuard.refusal(reason);
            }
            Path own = scratch.resolve(name);
            Path real = project.resolve(name);
            if (cuts && Files.exists(real, LinkOption.NOFOLLOW_LINKS)) {
                throw ClewGuard.refusal((reason.equals(DELETES) ? "deletes" : "overwrites") + " the project's " + name + " in a static initializer");
            }
            scratchUsed = true;
            WRITTEN.add(own.normalize());
            imitate(real, own);
            return own.equals(absolute) ? file : like(file, own);
        } finally {
            ClewGuard.leave();
        }
    }

    /** Gives the scratch directory the project's directories above a file, and the file too, though empty. */
    private static void imitate(Path real, Path own) {
        try {
            if (Files.isDirectory(real.getParent())) {
                Files.createDirectories(Files.isDirectory(real) ? own : own.getParent());
            }
            if (Files.exists(real) && !Files.exists(own)) {
                Files.createFile(own);
            }
        } catch (IOException e) {
            throw ClewGuard.refusal(WRITES);
        }
    }

    /** Returns a path from the scratch directory or the project on, with any ".." as it is, or null if it starts elsewhere. */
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
    private static Object like(Object file, Path path) {
        return file instanceof Path ? path : file instanceof File ? path.toFile() : path.toString();
    }

    /** Some operations act on a link and others on its target, so both must be inside. */
    private static boolean inScratch(Path path) {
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
