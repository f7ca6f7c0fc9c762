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

/**
 * Records how a test depends on the machine, and can answer as another machine would.
 *
 * <p>A test observes the machine when it asks for something that differs between machines, such as the locale. Its values are
 * then not asserted. A probe is an observation of a file or an environment variable. Code often branches on the answer, so
 * the worker also checks what harm the probing methods could do after another one.
 */
public final class ClewEnvironment {
    /** Reading a stack is slow, and the JDK asks for the default locale all the time. */
    private static final int MAX_OBSERVATIONS = 300;

    /** An initializer's statics count as depending on an observation within this many calls of it. Deeper ones set up a library. */
    private static final int MAX_INITIALIZER_DISTANCE = 4;

    private static final String READS_VARIABLE = "reads an environment variable, which may be set elsewhere";

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final Charset CHARSET = Charset.defaultCharset();
    private static final String LINE_SEPARATOR = System.lineSeparator();

    /** The system properties that the build sets to values which Clew must not see. */
    private static final List<String> WITHHELD = Arrays.asList(System.getProperty("clew.withheld", ",").split(","));

    static volatile boolean imitating;

    /** Set while a test framework sets itself up, whose observations are none of the test's. */
    public static volatile boolean paused;

    // What the current test has done.
    private static int observations;
    private static volatile boolean varies;
    private static String exceptionCause;
    /** The start of the project's packages, if a library has read a variable only to set itself up. */
    private static String servedProject;
    private static final Set<String> PROBING_METHODS = new LinkedHashSet<>();
    private static final List<String> STRING_ARGUMENTS = new ArrayList<>();
    private static final List<String> FILE_ARGUMENTS = new ArrayList<>();

    // The classes of the current loader whose initializers have observed the machine, and those that have probed it.
    private static final Set<String> VARYING_CLASSES = new HashSet<>();
    private static final Set<String> PROBING_CLASSES = new LinkedHashSet<>();

    private ClewEnvironment() {}

    /** Switches between this machine and one with another line separator, charset, number of cores and order of members. */
    public static void imitateOtherMachine(boolean on) {
        if (on != imitating) {
            imitating = on;
            String other = LINE_SEPARATOR.equals("\n") ? "\r\n" : "\n";
            try {
                ClewGuard.accessibleField(System.class, "lineSeparator").set(null, on ? other : LINE_SEPARATOR);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static int processors() {
        // The JDK itself gets the true number, since it sizes its pools once for all later tests.
        boolean direct = recordIfDirect(null);
        return !direct || !imitating ? PROCESSORS : PROCESSORS < 16 ? 23 : 1;
    }

    public static Charset charset() {
        return !imitating ? CHARSET : CHARSET.equals(StandardCharsets.UTF_8) ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
    }

    /** Returns the methods or constructors that reflection is about to copy. The JVM promises no order for them. */
    public static Object members(Object members) {
        if (!imitating) {
            return members;
        }
        Object[] reversed = ((Object[]) members).clone();
        Collections.reverse(Arrays.asList(reversed));
        return reversed;
    }

    /** For a method whose result differs between machines. */
    public static void observe() {
        if (!varies && !ClewGuard.runsFramework && observations < MAX_OBSERVATIONS) {
            observations++;
            recordIfDirect(null);
        }
    }

    /** Under JUnit the system class loader may see the subject's classes and resources. Here it does not. */
    public static void systemLoader() {
        if (!ClewGuard.runsFramework) {
            recordIfDirect("asks the system class loader, which may see more elsewhere");
        }
    }

    public static void readProperty(Object name) {
        // The list is null while it is being read.
        if (WITHHELD != null && WITHHELD.contains(name) && ClewGuard.enter()) {
            try {
                ClewStack stack = new ClewStack();
                if (stack.isForSubject()) {
                    record(stack, "reads a property that the build takes from the user", true);
                    recordInitializer(stack.initializerWithin(MAX_INITIALIZER_DISTANCE));
                }
            } finally {
                ClewGuard.leave();
            }
        }
    }

    public static void readVariables() {
        readVariable(null);
    }

    public static void readVariable(Object name) {
        if (ClewGuard.enter()) {
            try {
                ClewStack stack = new ClewStack();
                // But for those of the platform, a variable that is set here is one that the build sets wherever it runs.
                boolean isPlatforms = "LC_CTYPE".equals(name) || "SYSTEMROOT".equalsIgnoreCase((String) name) || "__CF_USER_TEXT_ENCODING".equals(name);
                if (stack.isDirect() && (name == null || isPlatforms || System.getenv((String) name) == null)) {
                    String project = stack.projectServedByProvider();
                    servedProject = project == null ? servedProject : project;
                    record(stack, project == null ? READS_VARIABLE : null, true);
                    recordInitializer(stack.initializerWithin(MAX_INITIALIZER_DISTANCE));
                }
            } finally {
                ClewGuard.leave();
            }
        }
    }

    /** The guard sees what an initializer does with the project's files, but not what it would do with a variable that is set. */
    private static synchronized void recordInitializer(String initializer) {
        if (initializer != null) {
            PROBING_METHODS.add(initializer + ".<clinit>");
        }
    }

    /** Records a probe of a file that is not on the classpath. Its name is relative if it is in the project. */
    static synchronized void probeFile(ClewStack stack, Path name, boolean exists) {
        // Under a test framework the arguments are unknown, so any missing file may be one that the test made up.
        boolean sameEverywhere = existsEverywhere(name.toString())
                || !exists && (ClewGuard.runsFramework || isAmong(name.toString(), FILE_ARGUMENTS));
        boolean madeUp = !exists && isAmong(name.toString(), STRING_ARGUMENTS);
        record(stack, sameEverywhere || madeUp ? null : "looks for a file, which may be otherwise elsewhere", !sameEverywhere);
    }

    /** Reports whether a name is that of the root, the working directory or one above it. */
    private static boolean existsEverywhere(String name) {
        return name.replace(".", "").replace(File.separator, "").isEmpty();
    }

    /** Reports whether a name, or a directory in it, is one of some texts. */
    private static boolean isAmong(String name, List<String> texts) {
        for (String text : texts) {
            String given = new File(text).getPath();
            if (!existsEverywhere(given) && (name.equals(given) || name.startsWith(given + File.separator))) {
                return true;
            }
        }
        return false;
    }

    /** Records an observation if the subject made it itself, and returns whether it did. */
    private static boolean recordIfDirect(String cause) {
        if (!ClewGuard.enter()) {
            return false;
        }
        try {
            ClewStack stack = new ClewStack();
            boolean direct = stack.isDirect();
            if (direct) {
                record(stack, cause, false);
            }
            return direct;
        } finally {
            ClewGuard.leave();
        }
    }

    /** The cause, which may be null, is the value for {@link #exceptionCause}. */
    private static synchronized void record(ClewStack stack, String cause, boolean isProbe) {
        if (paused) {
            return;
        }
        if (!stack.isInitializing()) {
            varies = true;
            exceptionCause = exceptionCause == null ? cause : exceptionCause;
            if (isProbe) {
                PROBING_METHODS.addAll(stack.subjectMethods());
            }
            return;
        }
        // An initializer belongs to no test. Those that read its statics depend on the observation.
        String initializer = stack.initializerWithin(MAX_INITIALIZER_DISTANCE);
        if (initializer != null) {
            VARYING_CLASSES.add(initializer);
            if (isProbe) {
                PROBING_CLASSES.add(initializer);
            }
        }
    }

    public static synchronized void beginTest() {
        observations = 0;
        varies = false;
        exceptionCause = null;
        servedProject = null;
        PROBING_METHODS.clear();
        STRING_ARGUMENTS.clear();
        FILE_ARGUMENTS.clear();
    }

    public static synchronized void forgetClasses() {
        VARYING_CLASSES.clear();
        PROBING_CLASSES.clear();
    }

    /** Notes a string that the test passes to the subject, or makes a File or a Path of. A file of that name is meant to be missing. */
    public static synchronized void noteArgument(String text, boolean makesFile) {
        (makesFile ? FILE_ARGUMENTS : STRING_ARGUMENTS).add(text);
    }

    /** Reports whether the test has observed something that differs between machines. */
    public static boolean varies() {
        return varies;
    }

    /** Describes the first observation that could explain why the test throws here and not elsewhere, or returns null. */
    public static synchronized String exceptionCause(Throwable thrown) {
        if (exceptionCause != null || servedProject == null) {
            return exceptionCause;
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        boolean isProjects = frames.length > 0 && frames[0].getClassName().startsWith(servedProject);
        return isProjects && !(thrown instanceof NullPointerException) ? null : READS_VARIABLE;
    }

    /** Lists the methods that were running when the test probed for a file or an environment variable. */
    public static synchronized List<String> probingMethods() {
        return new ArrayList<>(PROBING_METHODS);
    }

    /** Lists the classes whose initializers probed for a file or an environment variable. */
    public static synchronized List<String> probingClasses() {
        return new ArrayList<>(PROBING_CLASSES);
    }

    /** Reports whether the initializer of a class, given by its internal name, observed the machine. */
    public static synchronized boolean hasVaryingStatics(String name) {
        return VARYING_CLASSES.contains(name);
    }
}
