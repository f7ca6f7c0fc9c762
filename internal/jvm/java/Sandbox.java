package clew.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import jdk.internal.event.ClewGuard;

/** What a subject sees around it: a class loader, the standard streams and the JDK's settings. */
final class Sandbox {
    /** The most bytes that one test may print. */
    private static final int MAX_OUTPUT = 1 << 20;

    private final URL[] classpath;
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    private URLClassLoader loader;
    private Linker linker;
    private long printed;

    Sandbox(URL[] classpath) {
        this.classpath = classpath;
    }

    /** Returns the linker of the current class loader, or of a fresh one after {@link #discard}. */
    Linker beginTest() {
        if (loader == null) {
            System.setIn(new Input());
            System.setOut(new PrintStream(new Output()));
            System.setErr(new PrintStream(new Output()));
            loader = new URLClassLoader(classpath, ClassLoader.getPlatformClassLoader());
            linker = new Linker(loader);
        }
        Thread.currentThread().setContextClassLoader(loader);
        Thread.interrupted();
        printed = 0;
        ClewGuard.reason = null;
        return linker;
    }

    /** Forgets the subject's classes, with their static state, and undoes its changes to the JDK's settings. */
    void discard() throws IOException {
        if (loader == null) {
            return;
        }
        loader.close();
        loader = null;
        linker = null;
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.FORMAT, format);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        TimeZone.setDefault(null);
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
