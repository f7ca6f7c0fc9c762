package clew.worker;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import jdk.internal.event.ClewFiles;
import jdk.internal.event.ClewGuard;
import jdk.internal.event.ClewMachine;
import jdk.internal.event.ClewSettings;

/** What a subject sees around it: a class loader, the standard streams and the JDK's settings. */
final class Sandbox {
    /** The most bytes that one test may print. */
    private static final int MAX_OUTPUT = 1 << 20;

    private final URL[] classpath;
    private final Reach reach;
    private final Leftovers leftovers;
    private final Logging logging = new Logging();
    private final InputStream in = new Input();
    private Settings settings = new Settings("", "");
    private boolean assertions = true;
    private PrintStream out;
    private PrintStream err;
    private ClassLoader loader;
    private Linker linker;
    private ThreadSettings thread;
    private long printed;

    Sandbox(URL[] classpath, Reach reach) {
        this.classpath = classpath;
        this.reach = reach;
        leftovers = new Leftovers(reach);
        ClewSettings.loggingRule = logging;
    }

    /** Sets the conditions of the tests that follow. */
    void configure(Settings settings, boolean assertions) {
        this.settings = settings;
        this.assertions = assertions;
        settings.apply();
    }

    /** Returns the linker of the current class loader, or of a fresh one after {@link #discard}. */
    Linker beginTest() {
        if (loader == null) {
            loader = settings.unusual ? new PlainLoader(classpath) : new URLClassLoader(classpath, new JdkLoader());
            loader.setDefaultAssertionStatus(assertions);
            linker = new Linker(loader);
        }
        beginTest(loader);
        return linker;
    }

    /** Starts a test whose classes come from a given loader. */
    void beginTest(ClassLoader context) {
        // A stream that was stopped as it closed takes no more output.
        if (out == null || ClewGuard.reason != null) {
            out = new PrintStream(new Output());
            err = new PrintStream(new Output());
            resetStreams();
        }
        Thread.currentThread().setContextClassLoader(context);
        Thread.interrupted();
        thread = new ThreadSettings(Thread.currentThread());
        printed = 0;
        ClewGuard.reason = null;
        ClewMachine.beginTest();
    }

    /** Undoes the test's changes to the JDK's settings, and returns the set of those that a fixture can restore. */
    int endTest() {
        int changed = settings.restore() | (Thread.interrupted() ? Settings.INTERRUPT_FLAG : 0);
        if (System.in != in || System.out != out || System.err != err) {
            resetStreams();
            changed |= Settings.STANDARD_STREAMS;
        }
        if (thread.restore()) {
            ClewGuard.blame("changes a setting of the thread that runs the tests");
        }
        return changed;
    }

    /**
     * Blames the test that has just ended for what it has left behind, and for what its methods could
     * do in other surroundings. Reports whether the JVM is fit for another.
     */
    boolean settle(Strays strays, List<String> methods) {
        boolean fit = leftovers.settle(strays);
        if (ClewGuard.reason != null) {
            return fit;
        }
        List<String> seekers = ClewMachine.seekers();
        List<String> classes = seekers.isEmpty() ? ClewMachine.seekingClasses() : List.of();
        if (!seekers.isEmpty() || !classes.isEmpty()) {
            seekers.addAll(methods);
            String harm = reach.harmOf(seekers, List.of(), List.of(), classes);
            ClewGuard.blame(harm == null ? null : "could " + harm + ", depending on the files or variables around it");
        }
        return fit;
    }

    /** Undoes what a call for the interpreter has set going, or added to the JDK. */
    void endCall() {
        thread.restore();
        leftovers.cancel();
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
        leftovers.cancel();
        logging.undo();
        ClewSettings.removeProviders(true);
        ClewFiles.forgetClasses();
        ClewMachine.forgetClasses();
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
            printed += length;
            if (printed > MAX_OUTPUT) {
                ClewGuard.stop("floods the console");
            }
        }
    }
}
