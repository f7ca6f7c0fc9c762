package clew.worker;

import clew.worker.Protocol.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import jdk.internal.event.ClewEnvironment;
import jdk.internal.event.ClewFiles;
import jdk.internal.event.ClewGuard;
import jdk.internal.event.ClewLibraries;
import jdk.internal.event.ClewSettings;
import jdk.internal.event.ClewTempDirs;

/** What a subject sees around it: a class loader, the standard streams and the JDK's settings. */
final class Sandbox {
    /** The most bytes that one test may print. */
    static final int MAX_OUTPUT = 1 << 20;

    /** A heap that has grown beyond this is given back to the system by a restart. */
    private static final long MAX_RESTING_HEAP = 80 << 20;

    final JarClasses jars;
    final LeakedThreads threads = new LeakedThreads();

    private final HarmAnalysis analysis;
    private final BackgroundWork background;
    private final LoggingRule logging = new LoggingRule();
    private final InputStream in = new Input();
    private JdkSettings settings = new JdkSettings("", "");
    private boolean assertions = true;
    private PrintStream out;
    private PrintStream err;
    private ClassLoader loader;
    private Linker linker;
    private ThreadSettings threadSettings;
    private long printed;

    Sandbox(List<String> entries, HarmAnalysis analysis) throws IOException {
        jars = new JarClasses(entries);
        this.analysis = analysis;
        background = new BackgroundWork(analysis, threads);
        ClewSettings.loggingRule = logging;
    }

    static boolean isHeapSmall() {
        return Runtime.getRuntime().totalMemory() <= MAX_RESTING_HEAP;
    }

    /** Sets the conditions of the tests that follow. */
    void configure(JdkSettings settings, boolean assertions) {
        this.settings = settings;
        this.assertions = assertions;
        settings.apply();
    }

    /** Returns the linker of the current class loader, or of a fresh one after {@link #discard}. */
    Linker beginTest() {
        if (loader == null) {
            loader = settings.imitatesOtherMachine ? new PlainLoader(jars) : new SubjectLoader(jars, new JdkLoader());
            loader.setDefaultAssertionStatus(assertions);
            linker = new Linker(loader);
        }
        beginTest(loader);
        return linker;
    }

    /** Starts a test whose classes come from a given loader. */
    void beginTest(ClassLoader context) {
        // A PrintStream that a stopped test tried to close takes no more output.
        if (out == null || ClewGuard.reason != null) {
            out = new PrintStream(new Output());
            err = new PrintStream(new Output());
            resetStreams();
        }
        Thread.currentThread().setContextClassLoader(context);
        Thread.interrupted();
        threadSettings = new ThreadSettings(Thread.currentThread());
        printed = 0;
        ClewGuard.reason = null;
        ClewEnvironment.beginTest();
    }

    /** Undoes the test's changes to the JDK's settings, and returns the set of those that a fixture can restore. */
    int endTest() {
        ClewTempDirs.removeAll();
        int changed = settings.restore() | (Thread.interrupted() ? Settings.INTERRUPT_FLAG : 0);
        if (System.in != in || System.out != out || System.err != err) {
            resetStreams();
            changed |= Settings.STANDARD_STREAMS;
        }
        boolean threadChanged = threadSettings.restore();
        if (threadChanged) {
            ClewGuard.blame("changes a setting of the thread that runs the tests");
        }
        return changed;
    }

    /**
     * Blocks the test that has just ended if it left background work, or if it probed for a file or a variable and its
     * methods could do harm after another answer. Returns whether the JVM is reusable.
     */
    boolean judge(List<String> calledMethods) {
        boolean reusable = background.judge() && !ClewLibraries.areTooLarge();
        if (ClewGuard.reason != null) {
            return reusable;
        }
        List<String> methods = ClewEnvironment.probingMethods();
        // If only initializers probed, the test depends on the answer only if it reads their classes' static fields.
        List<String> ifReads = methods.isEmpty() ? ClewEnvironment.probingClasses() : List.of();
        if (!methods.isEmpty() || !ifReads.isEmpty()) {
            methods.addAll(calledMethods);
            String harm = analysis.harmOf(methods, List.of(), List.of(), ifReads);
            ClewGuard.blame(harm == null ? null : "could " + harm + ", depending on the files or variables around it");
        }
        return reusable;
    }

    /** Undoes what a fallback call has started in the background, or added to the JDK. */
    void endCall() {
        threadSettings.restore();
        background.cancel();
        ClewSettings.removeProviders(false);
    }

    private void resetStreams() {
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
    }

    /** Forgets the subject's classes, with their static state, and undoes its changes to the JDK's settings. */
    void discard() throws IOException {
        if (out == null) {
            return;
        }
        background.cancel();
        logging.undo();
        ClewSettings.removeProviders(true);
        ClewFiles.forgetClasses();
        ClewEnvironment.forgetClasses();
        ClewLibraries.forgetClasses();
        if (loader != null) {
            ((Closeable) loader).close();
        }
        out = null;
        loader = null;
        linker = null;
        settings.apply();
    }

    /** A test that reads would wait for a person when the user runs it. */
    private static final class Input extends InputStream {
        @Override
        public int read() {
            ClewGuard.stop("reads standard input");
            return -1;
        }

        @Override
        public void close() {
            ClewGuard.stop("closes a standard stream");
        }
    }

    private final class Output extends OutputStream {
        @Override
        public void write(int b) {
            count(1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            count(length);
        }

        @Override
        public void close() {
            ClewGuard.stop("closes a standard stream");
        }

        private void count(int length) {
            Capture.noteStrayWrite();
            printed += length;
            if (printed > MAX_OUTPUT) {
                ClewGuard.stop("floods the console");
            }
        }
    }
}
