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
import jdk.internal.event.ClewGuard;
import jdk.internal.event.ClewLeftovers;
import jdk.internal.event.ClewLeftovers.Kind;
import jdk.internal.event.ClewLeftovers.Started;

/**
 * Judges the threads, shutdown hooks and scheduled tasks that outlast a test. A test may leave none. Libraries do as
 * they load, so a static initializer may leave one whose code can do no harm, unless it would keep the JVM alive.
 */
final class Leftovers {
    private static final long GRACE_NANOS = 100_000_000;
    private static final long POLL_NANOS = 1_000_000;

    /** How many wrappers may lie around a task. */
    private static final int MAX_WRAPPERS = 5;

    /** The beginnings of the names of the threads that the JDK keeps for all code, or of their classes. */
    private static final List<String> JDK_THREADS = List.of(
            "ForkJoinPool.commonPool-", "CompletableFutureDelayScheduler", "VirtualThread-", "jdk.internal.misc.",
            "java.util.concurrent.DelayScheduler");

    private final Reach reach;

    /** What initializers of the current class loader have left, and may. */
    private final List<Started> tolerated = new ArrayList<>();

    Leftovers(Reach reach) {
        this.reach = reach;
    }

    /** Waits a moment for what the last test started, and blames it for the rest. Reports whether the JVM is fit for another. */
    boolean settle(Strays strays) {
        long start = System.nanoTime();
        boolean fit = strays.settle();
        List<Started> started = new ArrayList<>();
        if (awaitTestsOwn(started, start)) {
            fit = strays.settle();
            ClewLeftovers.drainTo(started);
        }
        if (!fit && strays.hasBusyPool()) {
            ClewGuard.blame("leaves a task running");
        }
        if (started.isEmpty()) {
            return fit;
        }
        // A timer has a thread too, but its task is the better reason.
        for (Kind kind : Kind.values()) {
            for (Started item : started) {
                if (item.kind == kind && isPending(item)) {
                    fit &= judge(item);
                }
            }
        }
        return fit;
    }

    /** Collects what was started, and reports whether it had to wait for any of it. */
    private static boolean awaitTestsOwn(List<Started> started, long start) {
        for (boolean waited = false; ; waited = true) {
            ClewLeftovers.drainTo(started);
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

    /** Reports whether the JVM is fit for another test. */
    private boolean judge(Started item) {
        if (item.kind == Kind.CLEANUP) {
            // Objects that own native memory have one, so it is judged only by what it could do.
            String harm = harmOf(item);
            ClewGuard.blame(harm == null ? null : "leaves a cleaner's action behind that could " + harm);
            return harm == null;
        }
        String what = item.kind == Kind.HOOK ? "a shutdown hook" : item.kind == Kind.TASK ? "a scheduled task" : "a thread";
        String reason = "leaves " + what + " behind";
        if (item.byInitializer && (item.kind != Kind.THREAD || ((Thread) item.thing).isDaemon())) {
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
        return item.kind != Kind.THREAD || awaitsWork((Thread) item.thing);
    }

    /** Cancels every hook and task that is left. */
    void cancel() {
        ClewLeftovers.drainTo(tolerated);
        for (Started item : tolerated) {
            cancel(item);
        }
        tolerated.clear();
    }

    private static void cancel(Started item) {
        if (item.kind == Kind.HOOK) {
            Runtime.getRuntime().removeShutdownHook((Thread) item.thing);
        } else if (item.scheduler instanceof Timer timer) {
            timer.cancel();
        } else if (item.kind == Kind.TASK) {
            ((Future<?>) item.thing).cancel(false);
        }
    }

    private static boolean isPending(Started item) {
        if (item.kind == Kind.CLEANUP) {
            return true;
        }
        if (item.kind == Kind.THREAD) {
            return ((Thread) item.thing).isAlive() && !isJDKs((Thread) item.thing);
        }
        if (item.kind == Kind.HOOK) {
            boolean registered = Runtime.getRuntime().removeShutdownHook((Thread) item.thing);
            if (registered) {
                Runtime.getRuntime().addShutdownHook((Thread) item.thing);
            }
            return registered;
        }
        if (item.scheduler instanceof Timer timer) {
            Integer scheduled = 1;
            return scheduled.equals(ClewGuard.field(TimerTask.class, item.thing, "state"))
                    && ((Thread) ClewGuard.field(Timer.class, timer, "thread")).isAlive();
        }
        // An executor that is shut down at once drops its tasks, and does not cancel them.
        if (item.scheduler instanceof ThreadPoolExecutor pool && !pool.getQueue().contains(item.thing)
                && (pool.isShutdown() || !((RunnableScheduledFuture<?>) item.thing).isPeriodic())) {
            return false;
        }
        return !((Future<?>) item.thing).isDone();
    }

    private static boolean isJDKs(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        boolean own = group != null && group.getParent() == null;
        for (String beginning : JDK_THREADS) {
            own |= thread.getName().startsWith(beginning) || thread.getClass().getName().startsWith(beginning);
        }
        return own && thread.isDaemon();
    }

    /** Reports whether a thread is an idle one of a pool or a timer, which will never wake up to run the subject. */
    private static boolean awaitsWork(Thread thread) {
        Thread.State state = thread.getState();
        return state != Thread.State.RUNNABLE && state != Thread.State.BLOCKED && ClewLeftovers.methodsOf(thread).isEmpty();
    }

    private String harmOf(Started item) {
        List<String> tasks = new ArrayList<>();
        List<String> lambdaHosts = new ArrayList<>();
        unwrap(item.thing, MAX_WRAPPERS, tasks, lambdaHosts);
        List<String> methods = item.kind == Kind.THREAD ? ClewLeftovers.methodsOf((Thread) item.thing) : List.of();
        return reach.harmOf(methods, tasks, lambdaHosts, List.of());
    }

    /** Collects the subject's classes among a task and the tasks that it holds. */
    private static void unwrap(Object task, int depth, List<String> tasks, List<String> lambdaHosts) {
        Class<?> type = task.getClass();
        String name = type.getName().replace('.', '/');
        int lambda = name.indexOf("$$Lambda");
        if (!Travel.inJDK(type)) {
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
