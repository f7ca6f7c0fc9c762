package jdk.internal.event;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.TimeZone;

/**
 * What the patched JDK methods call before they act. The hooks' table is in hooks.go.
 *
 * <p>This class is defined inside java.base, where those methods can see it. Its package is opened
 * to the class path for that purpose, and was chosen because it holds nothing that a subject could
 * use. Only this one class is defined there, so it can have no nested class.
 */
public final class ClewGuard {
    private static final String WRITES = "writes a file";
    private static final String DELETES = "deletes a file";

    private static Thread trusted;
    private static volatile Thread trustedToo;
    private static Path scratch;

    /** The directory in which the build runs tests. It is a guest's working directory. */
    private static Path project;

    /** Why the current test was stopped, or null. It outlasts the error, which a subject may catch. */
    public static volatile String reason;

    /** The thread that was stopped. */
    public static volatile Thread culprit;

    /** Whether a JDK class was stopped while it initialized, which leaves it unusable. */
    public static volatile boolean jdkDamaged;

    /** Whether a static initializer has been let at the scratch directory. */
    public static volatile boolean scratchUsed;

    /** Whether the current call is made for a static initializer that Clew interprets. */
    public static volatile boolean standsInForInitializer;

    private ClewGuard() {}

    /** Exempts the calling thread, and sets the directories. */
    public static void arm(Path scratchDirectory, Path projectDirectory) throws IOException {
        trusted = Thread.currentThread();
        scratch = scratchDirectory.toRealPath();
        project = projectDirectory.toRealPath();
    }

    /** Exempts one more thread, while it runs no code of the subject's. Null ends that. */
    public static void trust(Thread thread) {
        trustedToo = thread;
    }

    /** Wraps a descriptor, or on Windows a handle, that the process inherited. */
    public static FileDescriptor inherited(long number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        boolean windows = File.separatorChar == '\\';
        Field field = FileDescriptor.class.getDeclaredField(windows ? "handle" : "fd");
        field.setAccessible(true);
        if (windows) {
            field.setLong(descriptor, number);
        } else {
            field.setInt(descriptor, (int) number);
        }
        return descriptor;
    }

    /** Returns the field that holds the default time zone. Unlike TimeZone.getDefault, reading it loads no zone. */
    public static Field defaultTimeZone() {
        try {
            Field field = TimeZone.class.getDeclaredField("defaultTimeZone");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("this JDK keeps its default time zone elsewhere", e);
        }
    }

    public static void write(Object file) {
        check(file, WRITES);
    }

    /** For a change whose file the hook cannot tell, and for links, which could lead outside. */
    public static void alter() {
        stop(WRITES);
    }

    public static void open(Object file, Object options) {
        if (changes((Set<?>) options)) {
            check(file, WRITES);
        }
    }

    public static void openRelative(Object options) {
        if (changes((Set<?>) options)) {
            stop(WRITES);
        }
    }

    public static void openRandomAccess(Object file, int mode) {
        int readOnly = 1;
        if (mode != readOnly) {
            check(file, WRITES);
        }
    }

    public static void makeDirectory(Object file) {
        // Files.createDirectories tries even a directory that exists, such as the scratch directory.
        Path path = pathOf(file);
        if (path == null || !Files.isDirectory(path) || !initializing(false)) {
            check(file, WRITES);
        }
    }

    public static void makeTemporary(Object directory) {
        File parent = directory == null ? new File(System.getProperty("java.io.tmpdir")) : (File) directory;
        check(new File(parent, "file"), WRITES);
    }

    public static void rename(Object from, Object to) {
        check(from, WRITES);
        check(to, WRITES);
    }

    public static void delete(Object file) {
        check(file, DELETES);
    }

    public static void deleteRelative() {
        stop(DELETES);
    }

    public static void socket() {
        stop("opens a socket");
    }

    public static void lookUp() {
        stop("looks up a host name");
    }

    public static void startProcess() {
        stop("starts a process");
    }

    public static void endProcess() {
        stop("ends a process");
    }

    public static void forbidden() {
        stop("calls a method that is never to be called");
    }

    public static void exit() {
        stop("ends the JVM");
    }

    /** Marks the current test as blocked and unwinds the calling thread. */
    public static void stop(String why) {
        if (Thread.currentThread() == trusted || Thread.currentThread() == trustedToo) {
            return;
        }
        if (reason == null) {
            culprit = Thread.currentThread();
            reason = why;
        }
        if (initializing(true)) {
            jdkDamaged = true;
        }
        throw new Error("stopped by Clew's guard: the code " + why);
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

    private static void check(Object file, String why) {
        if (file == null) {
            return; // The JDK is about to throw a NullPointerException.
        }
        if (initializing(false) && inScratch(pathOf(file))) {
            scratchUsed = true;
        } else {
            stop(why);
        }
    }

    private static boolean initializing(boolean jdkClass) {
        if (standsInForInitializer && !jdkClass) {
            return true;
        }
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getMethodName().equals("<clinit>") && (!jdkClass || frame.getModuleName() != null)) {
                return true;
            }
        }
        return false;
    }

    private static Path pathOf(Object file) {
        try {
            return (file instanceof Path path ? path : Path.of(file.toString())).toAbsolutePath();
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** Some operations act on a link and others on its target, so both must be inside. */
    private static boolean inScratch(Path path) {
        return path != null && leadsToScratch(path) && leadsToScratch(path.getParent());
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
