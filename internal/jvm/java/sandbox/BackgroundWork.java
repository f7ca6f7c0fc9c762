package clew.worker;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.event.ClewBackground;
import jdk.internal.event.ClewBackground.Kind;
import jdk.internal.event.ClewBackground.Started;
import jdk.internal.event.ClewGuard;

/**
 * Judges the threads, shutdown hooks and scheduled tasks that outlast a test. A test may leave none. Libraries often start
 * one as they load, so a static initializer may leave one whose code can do no harm, unless it would keep the JVM alive.
 */
final class BackgroundWork {
    private static final long GRACE_NANOS = 100_000_000;
    private static final long POLL_NANOS = 1_000_000;

    /** How many wrappers may lie around a task. */
    private static final int MAX_WRAPPERS = 5;

    /** Prefixes of the names of the threads that the JDK keeps for all code, or of their classes. */
    private static final List<String> JDK_THREADS = List.of(
            "ForkJoinPool.commonPool-", "CompletableFutureDelayScheduler", "VirtualThread-", "jdk.internal.misc.",
            "java.util.concurrent.DelayScheduler");

    private final HarmAnalysis analysis;
    private final LeakedThreads threads;

    /** The harmless work that initializers of the current class loader have left. */
    private final List<Started> tolerated = new ArrayList<>();

    BackgroundWork(HarmAnalysis analysis, LeakedThreads threads) {
        this.analysis = analysis;
        this.threads = threads;
    }

    /** Waits a moment for what the last test started, and blocks the test if any is left. Returns whether the JVM is reusable. */
    boolean judge() {
        long start = System.nanoTime();
        boolean reusable = threads.settle();
        List<Started> started = new ArrayList<>();
        boolean waited = collectAndWait(started, start);
        if (waited) {
            reusable = threads.settle();
            ClewBackground.drainTo(started);
        }
        if (!reusable && threads.hasBusyPool()) {
            ClewGuard.blame("leaves a task running");
        }
        if (started.isEmpty()) {
            return reusable;
        }
        // The first reason stands, so go by kind: a timer has a thread too, but its task is the better reason.
        for (Kind kind : Kind.values()) {
            for (Started item : started) {
                if (item.kind == kind && isPending(item)) {
                    reusable &= judge(item);
                }
            }
        }
        return reusable;
    }

    /** Collects what was started, and waits for the threads and tasks that no initializer started. Returns whether it waited. */
    private static boolean collectAndWait(List<Started> started, long start) {
        for (boolean waited = false; ; waited = true) {
            ClewBackground.drainTo(started);
            boolean pending = false;
            for (Started item : started) {
                pending = pending || !item.byInitializer && (item.kind == Kind.TASK || item.kind == Kind.THREAD) && isPending(item);
            }
            if (!pending || ClewGuard.reason != null || System.nanoTime() - start > GRACE_NANOS) {
                return waited;
            }
            Thread.interrupted();
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    /** Tolerates one piece of work, or blocks the test for it. Returns whether the JVM is reusable. */
    private boolean judge(Started item) {
        if (item.kind == Kind.CLEANUP) {
            // Any object that owns native memory has a cleaner, so its action is judged only by what it could do.
            String harm = harmOf(item);
            ClewGuard.blame(harm == null ? null : "leaves a cleaner's action behind that could " + harm);
            return harm == null;
        }
        String what = item.kind == Kind.HOOK ? "a shutdown hook" : item.kind == Kind.TASK ? "a scheduled task" : "a thread";
        String reason = "leaves " + what + " behind";
        if (item.byInitializer && (item.kind != Kind.THREAD || ((Thread) item.work).isDaemon())) {
            String harm = harmOf(item);
            if (harm == null) {
                tolerated.add(item);
                return true;
            }
            reason += " that could " + harm + ", from a static initializer";
        } else if (item.byInitializer) {
            reason += " that keeps the JVM alive, from a static initializer";
        }
        ClewGuard.blame(reason);
        cancel(item);
        return item.kind != Kind.THREAD || awaitsWork((Thread) item.work);
    }

    /** Cancels every hook and task that is left. */
    void cancel() {
        ClewBackground.drainTo(tolerated);
        for (Started item : tolerated) {
            cancel(item);
        }
        tolerated.clear();
    }

    private static void cancel(Started item) {
        if (item.kind == Kind.HOOK) {
            Runtime.getRuntime().removeShutdownHook((Thread) item.work);
        } else if (item.scheduler instanceof Timer timer) {
            timer.cancel();
        } else if (item.kind == Kind.TASK) {
            ((Future<?>) item.work).cancel(false);
        }
    }

    private static boolean isPending(Started item) {
        if (item.kind == Kind.CLEANUP) {
            return true;
        }
        if (item.kind == Kind.THREAD) {
            return ((Thread) item.work).isAlive() && !belongsToJDK((Thread) item.work);
        }
        if (item.kind == Kind.HOOK) {
            boolean registered = Runtime.getRuntime().removeShutdownHook((Thread) item.work);
            if (registered) {
                Runtime.getRuntime().addShutdownHook((Thread) item.work);
            }
            return registered;
        }
        if (item.scheduler instanceof Timer timer) {
            Integer scheduled = 1; // TimerTask.SCHEDULED
            return scheduled.equals(ClewGuard.field(TimerTask.class, item.work, "state"))
                    && ((Thread) ClewGuard.field(Timer.class, timer, "thread")).isAlive();
        }
        // An executor that is shut down at once drops its tasks, and does not cancel them.
        if (item.scheduler instanceof ThreadPoolExecutor pool && !pool.getQueue().contains(item.work)
                && (pool.isShutdown() || !((RunnableScheduledFuture<?>) item.work).isPeriodic())) {
            return false;
        }
        return !((Future<?>) item.work).isDone();
    }

    private static boolean belongsToJDK(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        boolean own = group != null && group.getParent() == null;
        for (String prefix : JDK_THREADS) {
            own |= thread.getName().startsWith(prefix) || thread.getClass().getName().startsWith(prefix);
        }
        return own && thread.isDaemon();
    }

    /** Reports whether a thread is an idle one of a pool or a timer, which will never wake up to run the subject. */
    private static boolean awaitsWork(Thread thread) {
        Thread.State state = thread.getState();
        return state != Thread.State.RUNNABLE && state != Thread.State.BLOCKED && ClewBackground.methodsOf(thread).isEmpty();
    }

    private String harmOf(Started item) {
        List<String> tasks = new ArrayList<>();
        List<String> lambdaHosts = new ArrayList<>();
        unwrap(item.work, MAX_WRAPPERS, tasks, lambdaHosts);
        List<String> methods = item.kind == Kind.THREAD ? ClewBackground.methodsOf((Thread) item.work) : List.of();
        return analysis.harmOf(methods, tasks, lambdaHosts, List.of());
    }

    /** Collects the subject's classes among a task and the tasks that it holds. */
    private static void unwrap(Object task, int depth, List<String> tasks, List<String> lambdaHosts) {
        Class<?> type = task.getClass();
        String name = type.getName().replace('.', '/');
        int lambda = name.indexOf("$$Lambda");
        if (!Linker.inJDK(type)) {
            (lambda < 0 ? tasks : lambdaHosts).add(lambda < 0 ? name : name.substring(0, lambda));
        }
        for (; depth > 0 && type != null; type = type.getSuperclass()) {
            try {
                for (Field field : type.getDeclaredFields()) {
                    Object held = Modifier.isStatic(field.getModifiers()) ? null : ClewGuard.peek(field, task);
                    // A thread keeps its task in a holder, and a lambda may call anything that it captures.
                    if (held != null && held != task && (held instanceof Runnable || held instanceof Callable || lambda >= 0
                            || field.getName().equals("holder"))) {
                        unwrap(held, depth - 1, tasks, lambdaHosts);
                    }
                }
            } catch (IllegalAccessException | LinkageError missingDependency) {
                // The task's own class has been noted.
            }
        }
    }
}
