package clew.worker;

import clew.wire.Wire;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.event.ClewGuard;

/** One run of one test. Its steps are decoded as they run, in the order that Java would evaluate them. */
final class Replay {
    /** Only the first test pays for loading its class, so that has a time limit of its own. */
    private static final long LINK_NANOS = 2_000_000_000L;

    /** The result of each step so far. */
    final Object[] results;

    final MockCalls calls = new MockCalls(this);
    final Surroundings surroundings = new Surroundings();

    /** The index of the running step, and the System.nanoTime at which the test times out. The watchdog reads both. */
    volatile int step;
    volatile long deadline;

    /** Why the test could not be run, or null. */
    Throwable failure;

    /** What a step threw, or null. */
    Throwable thrown;

    /** The methods and constructors that the steps have called, each as the internal name of its class, a dot and its name. */
    final List<String> methods = new ArrayList<>();

    private final Wire.Reader in;
    private long remaining;

    Replay(Wire.Reader in, long timeoutNanos) {
        this.in = in;
        results = new Object[in.getInt()];
        deadline = System.nanoTime() + timeoutNanos;
    }

    /** Returns the outcome. If the guard stopped the test it may be null, and the caller reports that instead. */
    Wire.Writer run(Linker linker, Fixture fixture) {
        try {
            pauseClock();
            Object[] saved = fixture.save(linker);
            resumeClock();
            try {
                return runSteps(linker);
            } finally {
                surroundings.close();
                calls.closeStaticMocks();
                fixture.restore(linker, saved);
            }
        } catch (InvocationTargetException e) {
            failure = e.getCause();
        } catch (Throwable e) {
            failure = e;
        }
        // The test's objects may be what fills the heap.
        Arrays.fill(results, null);
        return Outcomes.failed(step, failure);
    }

    /** Stops the test's clock while a class is loaded. */
    void pauseClock() {
        remaining = deadline - System.nanoTime();
        deadline += LINK_NANOS;
    }

    void resumeClock() {
        deadline = System.nanoTime() + remaining;
    }

    private Wire.Writer runSteps(Linker linker) throws ReflectiveOperationException, IOException {
        Wire.Writer outcome = null;
        try {
            for (int i = 0; i < results.length && ClewGuard.reason == null; i++) {
                step = i;
                Step next = new Step(in, this, linker);
                if (i < results.length - 1) {
                    results[i] = next.run();
                } else {
                    outcome = runLast(next);
                }
            }
        } catch (InvocationTargetException e) {
            if (Outcomes.isFailure(e.getCause())) {
                throw e;
            }
            thrown = e.getCause();
            outcome = Outcomes.threw(step, e.getCause());
            if (step < results.length - 1) {
                return outcome.put(calls.all()).putInt(0); // No check is read.
            }
            results[step] = e.getCause();
        }
        return ClewGuard.reason == null ? outcome.put(calls.all()).put(Checks.readAll(in, linker, this)) : null;
    }

    /** Runs the step under test, and records its result and the arrays among its arguments that it changed. */
    private Wire.Writer runLast(Step last) throws ReflectiveOperationException, IOException {
        Wire.Writer[] before = snapshot(last.args);
        results[step] = last.run();
        if (in.peekInt() > 0) { // It has checks.
            Surroundings.await(results[step]);
        }
        Wire.Writer outcome = Outcomes.returned(Values.record(results[step], last.resultType())).putInt(before.length);
        Wire.Writer[] after = snapshot(last.args);
        for (int i = 0; i < after.length; i++) {
            boolean changed = after[i] != null && (before[i] == null || !after[i].sameAs(before[i]));
            outcome.put(changed ? after[i] : Values.none());
        }
        return outcome;
    }

    /** Records each argument that is an array within the recording limits, and gives null for the others. */
    private static Wire.Writer[] snapshot(Object[] args) {
        Wire.Writer[] arrays = new Wire.Writer[args.length];
        for (int i = 0; i < args.length; i++) {
            if (Values.isRecordableArray(args[i])) {
                arrays[i] = Values.record(args[i], args[i].getClass().descriptorString());
            }
        }
        return arrays;
    }
}
