package clew.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import jdk.internal.event.ClewGuard;

/** What a subject sees around it: a class loader, the standard streams and the JDK's settings. */
final class Sandbox {
    /** The most bytes that one test may print. */
    private static final int MAX_OUTPUT = 1 << 20;

    private final URL[] classpath;
    private final InputStream in = new Input();
    private Settings settings = new Settings("", "");
    private boolean assertions = true;
    private PrintStream out;
    private PrintStream err;
    private URLClassLoader loader;
    private Linker linker;
    private long printed;

    Sandbox(URL[] classpath) {
        this.classpath = classpath;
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
            out = new PrintStream(new Output());
            err = new PrintStream(new Output());
            resetStreams();
            loader = new URLClassLoader(classpath, ClassLoader.getPlatformClassLoader());
            loader.setDefaultAssertionStatus(assertions);
            linker = new Linker(loader);
        }
        Thread.currentThread().setContextClassLoader(loader);
        Thread.interrupted();
        printed = 0;
        ClewGuard.reason = null;
        return linker;
    }

    /** Undoes the test's changes to the JDK's settings, and returns the set of them. */
    int endTest() {
        int changed = settings.restore() | (Thread.interrupted() ? Settings.INTERRUPT_FLAG : 0);
        if (System.in != in || System.out != out || System.err != err) {
            resetStreams();
            changed |= Settings.STANDARD_STREAMS;
        }
        return changed;
    }

    private void resetStreams() {
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
    }

    /** Forgets the subject's classes, with their static state, and undoes its changes to the JDK's settings. */
    void discard() throws IOException {
        if (loader == null) {
            return;
        }
        loader.close();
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

        private void count(int length) {
            printed += length;
            if (printed > MAX_OUTPUT) {
                ClewGuard.stop("floods the console");
            }
        }
    }
}
