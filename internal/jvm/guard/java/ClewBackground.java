package jdk.internal.event;

import java.util.ArrayList;
import java.util.List;

/** Records what a subject starts that could act after its test has ended. The worker's BackgroundWork.java judges it. */
public final class ClewBackground {
    /** The kinds, in the order in which they are judged. */
    public enum Kind { HOOK, CLEANUP, TASK, THREAD }

    /** A thread, a shutdown hook, the action of a Cleaner, or a task with the Timer or the executor that is to run it. */
    public static final class Started {
        public final Kind kind;
        public final Object work;
        public final Object scheduler;
        public final boolean byInitializer;

        private Started(Kind kind, Object work, Object scheduler, boolean byInitializer) {
            this.kind = kind;
            this.work = work;
            this.scheduler = scheduler;
            this.byInitializer = byInitializer;
        }
    }

    private static final List<Started> STARTED = new ArrayList<>();

    private ClewBackground() {}

    public static void thread(Object thread) {
        note(Kind.THREAD, thread, null);
    }

    public static void hook(Object thread) {
        note(Kind.HOOK, thread, null);
    }

    public static void cleanup(Object action) {
        note(Kind.CLEANUP, action, null);
    }

    public static void task(Object scheduler, Object task) {
        note(Kind.TASK, task, scheduler);
    }

    private static void note(Kind kind, Object work, Object scheduler) {
        if (work == null || !ClewGuard.enter()) {
            return;
        }
        try {
            ClewStack stack = new ClewStack();
            // The JDK has hooks of its own, such as the one that closes the handlers of its loggers.
            // It also schedules a task to wake a virtual thread.
            boolean wakes = kind == Kind.TASK && stack.cameThrough("java.lang.VirtualThread");
            boolean bySubject = kind == Kind.HOOK || kind == Kind.CLEANUP
                    ? stack.isDirect()
                    : !stack.isForTool() && !stack.isJDKSettingUp() && !wakes;
            if (bySubject) {
                synchronized (STARTED) {
                    STARTED.add(new Started(kind, work, scheduler, stack.isInitializing()));
                }
            }
        } finally {
            ClewGuard.leave();
        }
    }

    /** Moves what has been started since the last call to a list. */
    public static void drainTo(List<Started> list) {
        synchronized (STARTED) {
            list.addAll(STARTED);
            STARTED.clear();
        }
    }

    /** Lists the subject's methods that a thread is in. */
    public static List<String> methodsOf(Thread thread) {
        return ClewStack.subjectMethods(thread.getStackTrace());
    }
}
