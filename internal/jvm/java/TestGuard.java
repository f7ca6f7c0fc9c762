package clew.worker;

import java.io.IOException;
import java.net.URL;
import java.util.List;
import jdk.internal.event.ClewGuard;

/** Applies the guard's rules to the tests that a {@link Service} runs, as a replay does to its own. */
public final class TestGuard {
    private final Sandbox sandbox;
    private boolean reusable = true;

    TestGuard(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Returns the subject's classpath, with the guarded copies of its classes first. */
    public URL[] classpath() {
        return sandbox.jars.classpath.clone();
    }

    /** Returns what a {@link SubjectLoader} for that classpath needs. */
    public JarClasses jars() {
        return sandbox.jars;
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
        reusable &= sandbox.judge(List.of()) && !ClewGuard.jdkDamaged;
        String reason = ClewGuard.reason;
        return reason == null && disturbs ? "leaves a setting of the JDK changed" : reason;
    }

    /** Reports whether the JVM can take more tests. */
    public boolean isReusable() {
        return reusable;
    }
}
