package clew.worker;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.event.ClewGuard;

/** Collects what one test prints on a standard stream, and knows whether the test may assert that. */
final class Capture extends ByteArrayOutputStream {
    /** Prefixes of the classes whose output depends on a configuration, or on the stack. */
    private static final List<String> UNSTEADY_WRITERS = List.of(
            "java.lang.Throwable", "java.util.logging.", "jdk.internal.logger.", "org.slf4j.", "ch.qos.logback.", "org.apache.log4j.",
            "org.apache.logging.", "org.apache.commons.logging.", "org.jboss.log", "org.tinylog.");

    /** Counts the writes to streams that some code has kept. What a test captures would depend on who came first. */
    private static final AtomicInteger STRAY_WRITES = new AtomicInteger();

    private final int strayWritesBefore = STRAY_WRITES.get();
    private volatile boolean ended;
    private boolean unsteady;

    static void noteStrayWrite() {
        STRAY_WRITES.incrementAndGet();
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (ended) {
            noteStrayWrite();
        } else if (size() > Sandbox.MAX_OUTPUT) {
            ClewGuard.stop("floods the console");
        } else {
            for (StackTraceElement frame : new Throwable().getStackTrace()) {
                unsteady = unsteady || UNSTEADY_WRITERS.stream().anyMatch(frame.getClassName()::startsWith);
            }
            super.write(bytes, offset, length);
        }
    }

    @Override
    public void close() {
        ClewGuard.stop("closes a standard stream");
    }

    void end() {
        ended = true;
    }

    /** Throws if the test should not assert the text. */
    synchronized String text() {
        if (unsteady || STRAY_WRITES.get() != strayWritesBefore) {
            throw new IllegalStateException("the output is not the test's alone");
        }
        return toString(StandardCharsets.UTF_8);
    }
}
