package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import jdk.internal.event.ClewEnvironment;
import jdk.internal.event.ClewFiles;
import jdk.internal.event.ClewGuard;

/**
 * Runs one request's tests on a thread of their own, and watches the clock from this one. A thread
 * cannot be stopped, so after a timeout the reply asks Clew for a new JVM.
 */
final class Batch extends WorkerThread {
    private static final long POLL_MILLIS = 5;

    private final Wire.Reader request;
    private final Wire wire;
    private final Sandbox sandbox;
    private boolean isolate;
    private boolean continuesLastRequest;
    private JdkSettings settings;
    private volatile Replay running;
    private boolean ended;

    /** Room for a last reply, when the subject's static fields fill the heap. */
    private byte[] reserve = new byte[1 << 16];

    Batch(Wire.Reader request, Wire wire, Sandbox sandbox) {
        super("clew-watchdog");
        this.request = request;
        this.wire = wire;
        this.sandbox = sandbox;
    }

    @Override
    public void run() {
        isolate = request.getBoolean();
        continuesLastRequest = request.getBoolean();
        settings = new JdkSettings(request.getText(), request.getText());
        // JUnit runs tests on the main thread, but on others if they have a time limit or run in parallel.
        Thread runner = new WorkerThread(settings.imitatesOtherMachine ? "Time-limited test" : "main") {
            @Override
            public void run() {
                try {
                    replayAll();
                } catch (OutOfMemoryError e) {
                    reserve = null;
                    Replay replay = running;
                    reply(replay, Reply.RESTART, Outcomes.failed(replay == null ? 0 : replay.step, e));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        if (settings.imitatesOtherMachine) {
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
                    reply(replay, Reply.RESTART, reason == null ? Outcomes.timedOut(step) : Outcomes.blocked(step, reason));
                }
            } catch (InterruptedException | OutOfMemoryError causedBySubject) {
                continue;
            }
        }
    }

    private void replayAll() throws IOException {
        boolean assertions = request.getBoolean();
        if (!continuesLastRequest) {
            sandbox.discard();
        }
        sandbox.configure(settings, assertions);
        FinalMethods.open(request.getTexts());
        Fixture fixture = new Fixture(request);
        while (request.hasMore()) {
            Linker linker = sandbox.beginTest();
            boolean scratchWasUsed = ClewFiles.scratchUsed;
            boolean hadLeakedThreads = sandbox.threads.any();
            long timeoutNanos = request.getLong();
            Replay replay = new Replay(new Wire.Reader(request.getBytes()), timeoutNanos);
            running = replay;
            Wire.Writer outcome = replay.run(linker, fixture);
            int disturbed = sandbox.endTest();
            replay.deadline = System.nanoTime() + Long.MAX_VALUE / 2; // The test is over.

            boolean reusable = sandbox.judge(replay.methods) && Sandbox.isHeapSmall();
            String cause = replay.thrown == null ? null : ClewEnvironment.exceptionCause(replay.thrown);
            if (cause != null) {
                ClewGuard.blame("throws after it " + cause);
            }
            int status = reusable && !ClewGuard.jdkDamaged ? Reply.DONE : Reply.RESTART;
            String reason = ClewGuard.reason;
            if (reason != null) {
                outcome = Outcomes.blocked(replay.step, reason);
                if (hadLeakedThreads && ClewGuard.stoppedThread != Thread.currentThread()) {
                    status = Reply.RETRY; // An earlier test's thread may be to blame.
                }
            } else if (replay.failure instanceof ExceptionInInitializerError && scratchWasUsed) {
                status = Reply.RETRY; // The initializer may have met files or locks from its run in an earlier loader.
            } else if (replay.failure == null) {
                outcome.putInt(disturbed).putBoolean(ClewEnvironment.varies());
            }
            if (isolate || reason != null || replay.failure != null) {
                // A class that was stopped halfway could hide the same fault from the next test, which a user may run alone.
                sandbox.discard();
            }
            boolean goesOn = reply(replay, status, outcome);
            if (!goesOn) {
                return;
            }
        }
    }

    /** Lets only one of the two threads answer for a test. Reports whether the batch goes on. */
    private synchronized boolean reply(Replay replay, int status, Wire.Writer outcome) {
        if (running == replay && !ended) {
            Wire.Writer frame = Wire.tagged(status).put(outcome);
            running = null;
            ended = status != Reply.DONE;
            wire.send(frame);
        }
        return !ended;
    }
}
