package clew.worker;

import java.io.IOException;
import java.net.URL;
import java.util.List;
import jdk.internal.event.ClewGuard;

/** Holds the tests that a guest runs to the rules of a replay. */
public final class Watch {
    private final URL[] classpath;
    private final Sandbox sandbox;
    private final Strays strays;
    private boolean fit = true;

    Watch(URL[] classpath, Sandbox sandbox, Strays strays) {
        this.classpath = classpath;
        this.sandbox = sandbox;
        this.strays = strays;
    }

    /** Returns the subject's classpath, with the guarded copies of its classes first. */
    public URL[] classpath() {
        return classpath.clone();
    }

    /** Exempts the calling thread from the guard, or ends that. It must run no code of the subject's meanwhile. */
    public void exempt(boolean on) {
        ClewGuard.trust(on ? Thread.currentThread() : null);
    }

    /** Puts the JDK's settings and streams back, before the tests of a fresh class loader. */
    public void reset() throws IOException {
        sandbox.discard();
    }

    /** Starts a test. */
    public void begin() {
        sandbox.beginTest(Thread.currentThread().getContextClassLoader());
    }

    /** Ends a test, and returns why it may not be kept, or null. */
    public String end() {
        boolean disturbs = sandbox.endTest() != 0;
        fit &= sandbox.settle(strays, List.of()) && !ClewGuard.jdkDamaged;
        String reason = ClewGuard.reason;
        return reason == null && disturbs ? "leaves a setting of the JDK changed" : reason;
    }

    /** Reports whether the JVM can take more tests. */
    public boolean isFit() {
        return fit;
    }
}
