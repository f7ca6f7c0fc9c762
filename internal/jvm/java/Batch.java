package clew.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import jdk.internal.event.ClewFiles;
import jdk.internal.event.ClewGuard;
import jdk.internal.event.ClewMachine;

/**
 * Runs one request's tests on a thread of their own, and watches the clock from this one. A thread
 * cannot be stopped, so after a timeout the reply asks Clew for a new JVM.
 */
final class Batch extends Strays.Own {
    private static final int GO_ON = 0;
    private static final int RESTART = 1;
    private static final int RESTART_AND_RETRY = 2;

    private static final long POLL_MILLIS = 5;

    /** A heap that has grown beyond this is given back to the system by a restart. */
    private static final long MAX_RESTING_HEAP = 80 << 20;

    private final ByteBuffer request;
    private final OutputStream replies;
    private final Sandbox sandbox;
    private final Strays strays;
    private boolean isolate;
    private boolean continuesLastRequest;
    private Settings settings;
    private volatile Replay running;
    private boolean ended;

    /** Room for a last reply, when the subject's static fields fill the heap. */
    private byte[] reserve = new byte[1 << 16];

    Batch(ByteBuffer request, OutputStream replies, Sandbox sandbox, Strays strays) {
        super("clew-watchdog");
        this.request = request;
        this.replies = replies;
        this.sandbox = sandbox;
        this.strays = strays;
    }

    @Override
    public void run() {
        isolate = request.get() != 0;
        continuesLastRequest = request.get() != 0;
        settings = new Settings(Wire.text(request), Wire.text(request));
        // JUnit runs tests on the main thread, but on others if they have a time limit or run in parallel.
        Thread runner = new Strays.Own(settings.unusual ? "Time-limited test" : "main") {
            @Override
            public void run() {
                try {
                    replayOrGiveUp();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        if (settings.unusual) {
            runner.setDaemon(true);
            runner.setPriority(NORM_PRIORITY - 1);
        }
        runner.start();
        while (runner.isAlive()) {
            try {
                runner.join(POLL_MILLIS);
                Replay replay = running;
                if (replay != null && System.nanoTime() - replay.deadline > 0) {
                    String reason = ClewGuard.reason;
                    int step = replay.step;
                    reply(replay, RESTART, reason == null ? Outcomes.timedOut(step) : Outcomes.blocked(step, reason));
                }
            } catch (InterruptedException | OutOfMemoryError causedBySubject) {
                continue;
            } catch (IOException clewIsGone) {
                return;
            }
        }
    }

    private void replayOrGiveUp() throws IOException {
        try {
            replayAll();
        } catch (OutOfMemoryError e) {
            reserve = null;
            Replay replay = running;
            reply(replay, RESTART, Outcomes.failed(replay == null ? 0 : replay.step, e));
        }
    }

    private void replayAll() throws IOException {
        boolean assertions = request.get() == 0;
        if (!continuesLastRequest) {
            sandbox.discard();
        }
        sandbox.configure(settings, assertions);
        Fixture fixture = new Fixture(request);
        while (request.hasRemaining()) {
            Linker linker = sandbox.beginTest();
            boolean scratchWasUsed = ClewFiles.scratchUsed;
            boolean hadStrays = strays.any();
            long timeoutNanos = request.getLong();
            Replay replay = new Replay(ByteBuffer.wrap(Wire.bytes(request)), timeoutNanos);
            running = replay;
            Wire outcome = replay.run(linker, fixture);
            int disturbed = sandbox.endTest();
            replay.deadline = System.nanoTime() + Long.MAX_VALUE / 2; // The test is over.

            boolean fit = sandbox.settle(strays, replay.methods) && Runtime.getRuntime().totalMemory() <= MAX_RESTING_HEAP;
            if (replay.threw && ClewMachine.missed() != null) {
                ClewGuard.blame("throws after it " + ClewMachine.missed());
            }
            int next = fit && !ClewGuard.jdkDamaged ? GO_ON : RESTART;
            String reason = ClewGuard.reason;
            if (reason != null) {
                outcome = Outcomes.blocked(replay.step, reason);
                if (hadStrays && ClewGuard.culprit != Thread.currentThread()) {
                    next = RESTART_AND_RETRY; // An earlier test's thread may be to blame.
                }
            } else if (replay.failure instanceof ExceptionInInitializerError && scratchWasUsed) {
                next = RESTART_AND_RETRY; // The class may have met the files or locks of its earlier self.
            } else if (replay.failure == null) {
                outcome.putByte(disturbed).putByte(ClewMachine.varies() ? 1 : 0);
            }
            if (isolate || reason != null || replay.failure != null) {
                // Half-done work can hide the same fault from the next test, which a user may run alone.
                sandbox.discard();
            }
            if (!reply(replay, next, outcome)) {
                return;
            }
        }
    }

    /** Lets only one of the two threads answer for a test. Reports whether the batch goes on. */
    private synchronized boolean reply(Replay replay, int next, Wire outcome) throws IOException {
        if (running == replay && !ended) {
            Wire frame = new Wire().putByte(next).put(outcome);
            running = null;
            ended = next != GO_ON;
            frame.send(replies);
        }
        return !ended;
    }
}
