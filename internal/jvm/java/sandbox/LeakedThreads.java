package clew.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.event.ClewGuard;

/** Watches the threads that subjects leave behind, so that what they do is charged to the right test. */
final class LeakedThreads {
    private static final long GRACE_NANOS = 300_000_000;
    private static final long SLEEPING_GRACE_NANOS = 100_000_000;
    private static final long POLL_NANOS = 1_000_000;
    private static final int MAX_IDLE = 64;

    private final ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
    private final List<Thread> jvmThreads = all();

    /** The leaked threads as of the last {@link #settle}. */
    private List<Thread> known = List.of();

    /** Reports whether an earlier test left a thread behind. */
    boolean any() {
        return !known.isEmpty();
    }

    /**
     * Gives the threads of the test that just ended a moment to finish or to fall idle.
     * Returns whether the JVM is reusable: none of them runs, and there are not too many.
     */
    boolean settle() {
        long start = System.nanoTime();
        List<Thread> leaked = leaked();
        while (!leaked.isEmpty() && ClewGuard.reason == null && System.nanoTime() - start < GRACE_NANOS) {
            // The pause comes first because a thread that was just handed work still looks idle.
            Thread.interrupted();
            LockSupport.parkNanos(POLL_NANOS);
            leaked = leaked();
            boolean awaitsSleeping = System.nanoTime() - start < SLEEPING_GRACE_NANOS;
            if (!anyRunning(leaked) && !(awaitsSleeping && anyNewOneSleeps(leaked))) {
                known = leaked;
                return leaked.size() <= MAX_IDLE;
            }
        }
        known = leaked;
        return leaked.size() <= MAX_IDLE && !anyRunning(leaked);
    }

    /** Reports whether a pool that was left behind, or the JDK's common one, is still at work. */
    boolean hasBusyPool() {
        for (Thread thread : known) {
            if (thread instanceof ForkJoinWorkerThread pooled && !pooled.getPool().isQuiescent()) {
                return true;
            }
        }
        return false;
    }

    private static boolean anyRunning(List<Thread> threads) {
        for (Thread thread : threads) {
            Thread.State state = thread.getState();
            if (state == Thread.State.RUNNABLE
                    || state == Thread.State.BLOCKED
                    || thread instanceof ForkJoinWorkerThread pooled && !pooled.getPool().isQuiescent()) {
                return true;
            }
        }
        return false;
    }

    private boolean anyNewOneSleeps(List<Thread> threads) {
        for (Thread thread : threads) {
            if (!known.contains(thread)) {
                StackTraceElement[] stack = thread.getStackTrace();
                if (stack.length > 0 && stack[0].getMethodName().startsWith("sleep")) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Thread> leaked() {
        List<Thread> leaked = new ArrayList<>();
        for (Thread thread : all()) {
            if (!(thread instanceof WorkerThread) && !jvmThreads.contains(thread)) {
                leaked.add(thread);
            }
        }
        return leaked;
    }

    private List<Thread> all() {
        Thread[] threads = new Thread[2 * MAX_IDLE];
        int count = root.enumerate(threads);
        List<Thread> all = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            all.add(threads[i]);
        }
        return all;
    }
}
