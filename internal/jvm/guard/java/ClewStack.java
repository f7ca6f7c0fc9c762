package jdk.internal.event;

import java.util.ArrayList;
import java.util.List;

/** The callers of a hooked method, which tell the guard who is acting. */
final class ClewStack {
    /** The packages that run tests in the last check. The threads that they start and the files that they read are not a test's. */
    private static final String[] FRAMEWORKS = {"clew.check.", "org.junit.", "junit.", "org.mockito.", "net.bytebuddy.", "org.objenesis."};

    private static final String[] REFLECTION = {"java.lang.reflect.", "java.lang.invoke.", "jdk.internal.reflect."};

    /** Parts of the JDK that call a method reference for the code that wrote it. */
    private static final String[] PIPELINES = {"java.util.stream.", "java.util.Optional"};

    private final StackTraceElement[] frames = new Throwable().getStackTrace();

    /** The index of the hooked method, and that of the innermost frame outside the JDK. */
    private final int hooked;

    private final int outside;

    ClewStack() {
        int i = 0;
        while (i < frames.length - 1 && frames[i].getClassName().startsWith("jdk.internal.event.Clew")) {
            i++;
        }
        hooked = i;
        while (i < frames.length && inJDK(frames[i])) {
            i++;
        }
        outside = i;
    }

    private static boolean inJDK(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    private static boolean isIn(StackTraceElement frame, String... prefixes) {
        for (String prefix : prefixes) {
            if (frame.getClassName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSubjectFrame(StackTraceElement frame) {
        return !inJDK(frame) && !ClewGuard.isWorkerClass(frame.getClassName()) && !(ClewGuard.runsFramework && isIn(frame, FRAMEWORKS));
    }

    /** Goes by the method too, since the packages of reflection also link call sites, which no test asked for. */
    private static boolean isReflectiveCall(StackTraceElement frame) {
        return isIn(frame, REFLECTION) && (frame.getMethodName().startsWith("invoke") || frame.getMethodName().startsWith("newInstance"));
    }

    private static boolean isInitializer(StackTraceElement frame) {
        return frame.getMethodName().equals("<clinit>");
    }

    /** Names the hooked method, as in Security.removeProvider. */
    String callee() {
        String owner = frames[hooked].getClassName();
        return owner.substring(owner.lastIndexOf('.') + 1).replace('$', '.') + "." + frames[hooked].getMethodName();
    }

    /** Reports whether the worker or a test framework acts for itself. The worker makes a test's calls by reflection. */
    boolean isForTool() {
        if (outside == frames.length || isSubjectFrame(frames[outside])) {
            return false;
        }
        return !ClewGuard.isWorkerClass(frames[outside].getClassName()) || !isReflectiveCall(frames[outside - 1]);
    }

    /** Reports whether the subject called the hooked method itself, and not the JDK on its behalf. */
    boolean isDirect() {
        for (int i = hooked + 1; i < outside; i++) {
            StackTraceElement frame = frames[i];
            if (!isReflectiveCall(frame) && !isIn(frame, PIPELINES) && !frame.getMethodName().startsWith("forEach")) {
                return false;
            }
        }
        return outside < frames.length && !isForTool();
    }

    /** Reports whether the call serves the subject's own work, directly or not. */
    boolean isForSubject() {
        return isDirect() || outside < frames.length && isSubjectFrame(frames[outside]) && !isJDKSettingUp()
                && !cameThrough("java.lang.ClassLoader", "java.lang.invoke.", "java.net.URLClassLoader", "jdk.internal.loader.");
    }

    /** Reports whether a class with one of some prefixes is among the JDK's frames between the hooked method and its caller outside. */
    boolean cameThrough(String... prefixes) {
        for (int i = hooked; i < outside; i++) {
            if (isIn(frames[i], prefixes)) {
                return true;
            }
        }
        return false;
    }

    /** Reports whether a class of the JDK is being initialized, with no other code in between. */
    boolean isJDKSettingUp() {
        for (int i = hooked; i < outside; i++) {
            if (isInitializer(frames[i])) {
                return true;
            }
        }
        return false;
    }

    /** Reports whether a static initializer is anywhere on the stack. */
    boolean isInitializing() {
        return hasInitializer(false);
    }

    boolean isInitializingJDKClass() {
        return hasInitializer(true);
    }

    private boolean hasInitializer(boolean jdkClass) {
        for (StackTraceElement frame : frames) {
            if (isInitializer(frame) && (!jdkClass || inJDK(frame))) {
                return true;
            }
        }
        return false;
    }

    /** Reports whether a static initializer acts: on this JVM, or in the interpreter. */
    boolean isForInitializer() {
        return ClewGuard.callsForInitializer || isInitializing();
    }

    /** Returns the class whose initializer is within some calls of the hooked method, or null. */
    String initializerWithin(int calls) {
        for (int i = outside; i < Math.min(frames.length, outside + calls); i++) {
            if (isInitializer(frames[i])) {
                return frames[i].getClassName().replace('.', '/');
            }
        }
        return null;
    }

    /**
     * Returns the start of the project's packages if the caller is a library that is being set up to implement a Jakarta API, as
     * RESTEasy is on the first use of a Response, and otherwise null. What it reads then is no answer to a question of the project's.
     */
    String projectServedByProvider() {
        int finder = outside;
        while (finder < frames.length && !(isIn(frames[finder], "jakarta.", "javax.") && frames[finder].getClassName().endsWith("Finder"))) {
            finder++;
        }
        String project = null;
        for (int i = finder; i < frames.length; i++) {
            if (isSubjectFrame(frames[i])) {
                project = organization(frames[i]);
            }
        }
        for (int i = outside; i < finder && project != null; i++) {
            if (frames[i].getClassName().startsWith(project)) {
                return null;
            }
        }
        return project;
    }

    /** Returns at most the first two parts of a frame's package, as in "com.example.". */
    private static String organization(StackTraceElement frame) {
        String name = frame.getClassName();
        int first = name.indexOf('.');
        return name.substring(0, Math.max(first, name.indexOf('.', first + 1)) + 1);
    }

    List<String> subjectMethods() {
        return subjectMethods(frames);
    }

    /** Lists the subject's methods on a stack, each as the internal name of its class, a dot and its name. */
    static List<String> subjectMethods(StackTraceElement[] stack) {
        List<String> methods = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (isSubjectFrame(frame)) {
                methods.add(frame.getClassName().replace('.', '/') + "." + frame.getMethodName());
            }
        }
        return methods;
    }
}
