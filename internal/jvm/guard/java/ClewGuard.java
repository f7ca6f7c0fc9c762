package jdk.internal.event;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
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

    /** The threads that are exempt from the checks: the worker's main thread, and one that {@link #trust} names. */
    private static volatile Thread mainThread;
    private static volatile Thread trusted;

    private static Consumer<String> resolver;
    private static ClassLoader workersLoader;

    /** Whether a real test framework runs the tests, as in the last check. In a replay the worker makes the calls itself. */
    static boolean runsFramework;

    /** Why the current test was stopped, or null. It outlasts the error, which a subject may catch. */
    public static volatile String reason;

    /** The thread that was stopped. */
    public static volatile Thread stoppedThread;

    /** Whether a JDK class was stopped while it initialized, which leaves it unusable. */
    public static volatile boolean jdkDamaged;

    /** Whether the current call counts as part of a static initializer, though none is on the stack: the interpreter runs it. */
    public static volatile boolean callsForInitializer;

    private ClewGuard() {}

    /** Starts the checks, from which the calling thread is exempt. onResolve is told of each JDK class that a subject names. */
    public static void arm(Path scratch, Path project, List<String> classpath, boolean framework, Consumer<String> onResolve)
            throws IOException {
        ClewFiles.arm(scratch, project, classpath);
        runsFramework = framework;
        resolver = onResolve;
        workersLoader = onResolve.getClass().getClassLoader();
        mainThread = Thread.currentThread();
    }

    /** Exempts one more thread, while it runs no code of the subject's. Null ends that. */
    public static void trust(Thread thread) {
        trusted = thread;
    }

    private static boolean isExempt() {
        return mainThread == null || Thread.currentThread() == mainThread || Thread.currentThread() == trusted;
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

    /** Reports whether a class, given by its binary name, is part of the worker. */
    public static boolean isWorkerClass(String name) {
        return name.startsWith("clew.worker.") || name.startsWith("clew.wire.");
    }

    /** Opens a field that a class of java.base declares. The guard can, since it is part of that module. */
    public static Field accessibleField(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("this JDK has no field " + name + " in " + type.getName(), e);
        }
    }

    /** Reads a field that a class of java.base declares. */
    public static Object field(Class<?> type, Object owner, String name) {
        try {
            return accessibleField(type, name).get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads an instance field of any class, or returns null if its module keeps it closed. */
    public static Object peek(Field field, Object owner) throws IllegalAccessException {
        return field.trySetAccessible() ? field.get(owner) : null;
    }

    /** For ClassLoader.loadClass: has the patches installed that wait for the subject to name a class of the JDK. */
    public static void resolve(Object loader, Object name) {
        if (mainThread != null && name instanceof String text && (text.startsWith("java") || text.startsWith("sun.misc."))
                && loader != workersLoader && loader != workersLoader.getParent()) {
            resolver.accept(text);
        }
    }

    /** For the methods that make a virtual thread. Its class is not public, so no subject would name it. */
    public static void resolveVirtualThread() {
        resolveHidden("java.lang.VirtualThread");
    }

    /** Has the patches installed that wait for a class which subjects use without naming it. */
    static void resolveHidden(String name) {
        if (mainThread != null) {
            resolver.accept(name);
        }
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

    /** Stops only a call for the subject. The worker may call a forbidden method, and so may the JDK as it loads classes. */
    public static void forbiddenInJDK() {
        if (enter()) {
            try {
                if (new ClewStack().isForSubject()) {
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
        if (new ClewStack().isInitializingJDKClass()) {
            jdkDamaged = true;
        }
        return new Error("stopped by Clew's guard: the code " + why);
    }

    /** Marks the current test as blocked. The first reason stands, and null is none. */
    public static void blame(String why) {
        if (reason == null && why != null) {
            stoppedThread = Thread.currentThread();
            reason = why;
        }
    }
}
