package jdk.internal.event;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import java.util.function.Consumer;

/**
 * Stops a test. The patched JDK methods call this class and its neighbours before they act; the table is in hooks.go.
 *
 * <p>These classes are defined inside java.base, where those methods can see them. Their package is opened
 * to the class path for that purpose, and was chosen because it holds nothing that a subject could use.
 */
public final class ClewGuard {
    /** Set for a thread that is inside a check, whose own calls of hooked methods pass. */
    private static final ThreadLocal<Boolean> CHECKING = new ThreadLocal<>();

    private static volatile Thread trusted;
    private static volatile Thread trustedToo;
    private static Consumer<String> resolver;
    private static ClassLoader workersLoader;

    /** Whether a guest runs the tests, with a real test framework. */
    static boolean hostsGuest;

    /** Why the current test was stopped, or null. It outlasts the error, which a subject may catch. */
    public static volatile String reason;

    /** The thread that was stopped. */
    public static volatile Thread culprit;

    /** Whether a JDK class was stopped while it initialized, which leaves it unusable. */
    public static volatile boolean jdkDamaged;

    /** Whether the current call is made for a static initializer that Clew interprets. */
    public static volatile boolean standsInForInitializer;

    private ClewGuard() {}

    /** Starts the checks, from which the calling thread is exempt. The resolver hears of each JDK class that a subject names. */
    public static void arm(Path scratch, Path project, List<String> classpath, boolean guest, Consumer<String> onResolve)
            throws IOException {
        ClewFiles.arm(scratch, project, classpath);
        hostsGuest = guest;
        resolver = onResolve;
        workersLoader = onResolve.getClass().getClassLoader();
        trusted = Thread.currentThread();
    }

    /** Exempts one more thread, while it runs no code of the subject's. Null ends that. */
    public static void trust(Thread thread) {
        trustedToo = thread;
    }

    private static boolean isExempt() {
        return trusted == null || Thread.currentThread() == trusted || Thread.currentThread() == trustedToo;
    }

    /** Reports whether the calling thread is to be checked. If so, it must call {@link #leave} after the check. */
    static boolean enter() {
        if (isExempt() || CHECKING.get() == Boolean.TRUE) {
            return false;
        }
        CHECKING.set(Boolean.TRUE);
        return true;
    }

    static void leave() {
        CHECKING.set(Boolean.FALSE);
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

    /** Reads a field that the class of an object of java.base declares. */
    static Object field(Object owner, String name) {
        return field(owner.getClass(), owner, name);
    }

    /** Reads a field that a class of java.base declares. */
    public static Object field(Class<?> type, Object owner, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no field " + name + " in " + type.getName(), e);
        }
    }

    /** Reads an instance field of any class, or returns null if its module keeps it closed. */
    public static Object peek(Field field, Object owner) throws IllegalAccessException {
        return field.trySetAccessible() ? field.get(owner) : null;
    }

    static void setStatic(Class<?> type, String name, Object value) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            field.set(null, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no field " + name + " in " + type.getName(), e);
        }
    }

    public static void resolve(Object loader, Object name) {
        if (trusted != null && name instanceof String text && (text.startsWith("java") || text.startsWith("sun.misc."))
                && loader != workersLoader && loader != workersLoader.getParent()) {
            resolver.accept(text);
        }
    }

    /** No subject can name that class. */
    public static void resolveVirtualThread() {
        resolve(null, "java.lang.VirtualThread");
    }

    public static void close(Object descriptor) {
        if (descriptor == FileDescriptor.in || descriptor == FileDescriptor.out || descriptor == FileDescriptor.err) {
            stop("closes a standard stream");
        }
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

    /** The worker may call such a method, and so may the JDK as it loads, links and initializes classes. */
    public static void forbiddenInJDK() {
        if (enter()) {
            try {
                if (new ClewStack().isOnSubjectsBehalf()) {
                    forbidden();
                }
            } finally {
                leave();
            }
        }
    }

    public static void exit() {
        stop("ends the JVM");
    }

    /** Marks the current test as blocked and unwinds the calling thread, unless that is exempt. */
    public static void stop(String why) {
        if (!isExempt()) {
            throw refusal(why);
        }
    }

    /** Marks the current test as blocked, and returns the error to throw. */
    static Error refusal(String why) {
        blame(why);
        if (new ClewStack().isInitializing(true)) {
            jdkDamaged = true;
        }
        return new Error("stopped by Clew's guard: the code " + why);
    }

    /** Marks the current test as blocked. The first reason stands, and null is none. */
    public static void blame(String why) {
        if (reason == null && why != null) {
            culprit = Thread.currentThread();
            reason = why;
        }
    }
}
