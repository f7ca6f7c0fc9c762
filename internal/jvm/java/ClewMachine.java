package jdk.internal.event;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Notes what a test asks about the machine, and can answer as another machine would. */
public final class ClewMachine {
    /** Reading a stack is slow, and the JDK asks for the default locale all the time. */
    private static final int MAX_LOOKS = 300;

    /** How many calls may lie between an initializer and a look that its statics depend on. Deeper ones set up a library. */
    private static final int NEAR = 4;

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final Charset CHARSET = Charset.defaultCharset();
    private static final String LINE_SEPARATOR = System.lineSeparator();

    private static volatile boolean unusual;

    // What the current test has done.
    private static int looks;
    private static volatile boolean varies;
    private static String missed;
    private static final Set<String> SEEKERS = new LinkedHashSet<>();
    private static final List<String> SUPPLIED = new ArrayList<>();
    private static final List<String> SUPPLIED_FILES = new ArrayList<>();

    // The classes of the current loader whose initializers have looked at the machine, and at its files or variables.
    private static final Set<String> VARYING_CLASSES = new HashSet<>();
    private static final Set<String> SEEKING_CLASSES = new LinkedHashSet<>();

    private ClewMachine() {}

    /** Switches between this machine and one with another line separator, charset, number of cores and order of members. */
    public static void pretend(boolean on) {
        if (on != unusual) {
            unusual = on;
            ClewGuard.setStatic(System.class, "lineSeparator", !on ? LINE_SEPARATOR : LINE_SEPARATOR.equals("\n") ? "\r\n" : "\n");
        }
    }

    public static int processors() {
        // The JDK sizes its own pools once, for all later tests.
        boolean direct = note(null);
        return !direct || !unusual ? PROCESSORS : PROCESSORS < 16 ? 23 : 1;
    }

    public static Charset charset() {
        return !unusual ? CHARSET : CHARSET.equals(StandardCharsets.UTF_8) ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
    }

    /** Returns the methods or constructors that reflection is about to copy. The JVM promises no order for them. */
    public static Object members(Object members) {
        if (!unusual) {
            return members;
        }
        Object[] reversed = ((Object[]) members).clone();
        Collections.reverse(Arrays.asList(reversed));
        return reversed;
    }

    /** For a method whose result differs between machines. */
    public static void look() {
        if (!varies && !ClewGuard.hostsGuest && looks++ < MAX_LOOKS) {
            note(null);
        }
    }

    /** Under JUnit the system class loader may see the subject's classes and resources. Here it does not. */
    public static void systemLoader() {
        if (!ClewGuard.hostsGuest) {
            note("asks the system class loader, which may see more elsewhere");
        }
    }

    public static void environment() {
        if (ClewGuard.enter()) {
            try {
                ClewStack stack = new ClewStack();
                if (stack.isDirect()) {
                    record(stack, "reads an environment variable, which may be set elsewhere", true);
                    recordInitializer(stack.initializerWithin(NEAR));
                }
            } finally {
                ClewGuard.leave();
            }
        }
    }

    /** The guard sees what an initializer does with the project's files, but not what it would do with a variable that is set. */
    private static synchronized void recordInitializer(String initializer) {
        if (initializer != null) {
            SEEKERS.add(initializer + ".<clinit>");
        }
    }

    /** Notes a look at a file that is not the subject's own. Its name is relative if it is in the project. */
    static synchronized void seek(ClewStack stack, Path name, boolean exists) {
        // A guest does not say which names its tests supply, so any that is missing may be one.
        boolean steady = isEverywhere(name.toString()) || !exists && (ClewGuard.hostsGuest || isAmong(name.toString(), SUPPLIED_FILES));
        boolean chosen = !exists && isAmong(name.toString(), SUPPLIED);
        record(stack, steady || chosen ? null : "looks for a file, which may be otherwise elsewhere", !steady);
    }

    /** Reports whether a name is that of the root, the working directory or one above it. */
    private static boolean isEverywhere(String name) {
        return name.replace(".", "").replace(File.separator, "").isEmpty();
    }

    /** Reports whether a name, or a directory in it, is one of some texts. */
    private static boolean isAmong(String name, List<String> texts) {
        for (String text : texts) {
            String chosen = new File(text).getPath();
            if (!isEverywhere(chosen) && (name.equals(chosen) || name.startsWith(chosen + File.separator))) {
                return true;
            }
        }
        return false;
    }

    /** Records a look if the subject made it itself, and reports whether it did. */
    private static boolean note(String miss) {
        if (!ClewGuard.enter()) {
            return false;
        }
        try {
            ClewStack stack = new ClewStack();
            boolean direct = stack.isDirect();
            if (direct) {
                record(stack, miss, false);
            }
            return direct;
        } finally {
            ClewGuard.leave();
        }
    }

    private static synchronized void record(ClewStack stack, String miss, boolean seeks) {
        if (!stack.isInitializing(false)) {
            varies = true;
            missed = missed == null ? miss : missed;
            if (seeks) {
                SEEKERS.addAll(stack.subjectMethods());
            }
            return;
        }
        // An initializer belongs to no test. Those that read its statics depend on the look.
        String initializer = stack.initializerWithin(NEAR);
        if (initializer != null) {
            VARYING_CLASSES.add(initializer);
            if (seeks) {
                SEEKING_CLASSES.add(initializer);
            }
        }
    }

    public static synchronized void beginTest() {
        looks = 0;
        varies = false;
        missed = null;
        SEEKERS.clear();
        SUPPLIED.clear();
        SUPPLIED_FILES.clear();
    }

    public static synchronized void forgetClasses() {
        VARYING_CLASSES.clear();
        SEEKING_CLASSES.clear();
    }

    /** Notes a string that the test passes to the subject, or makes a File or a Path of. Such a name is chosen to be missing. */
    public static synchronized void supply(String text, boolean makesFile) {
        (makesFile ? SUPPLIED_FILES : SUPPLIED).add(text);
    }

    /** Reports whether the test has looked at something that differs between machines. */
    public static boolean varies() {
        return varies;
    }

    /** Says what the test looked for that could explain an exception, or returns null. */
    public static synchronized String missed() {
        return missed;
    }

    /** Lists the methods that were running when the test looked for a file or an environment variable. */
    public static synchronized List<String> seekers() {
        return new ArrayList<>(SEEKERS);
    }

    /** Lists the classes whose initializers looked for a file or an environment variable. */
    public static synchronized List<String> seekingClasses() {
        return new ArrayList<>(SEEKING_CLASSES);
    }

    /** Reports whether the initializer of a class, given by its internal name, looked at the machine. */
    public static synchronized boolean hasVaryingStatics(String name) {
        return VARYING_CLASSES.contains(name);
    }
}
