package clew.worker;

/** The settings of the thread that runs a test. JUnit runs the next test on the same thread. */
final class ThreadSettings {
    private final Thread thread;
    private final String name;
    private final int priority;
    private final ClassLoader loader;
    private final Thread.UncaughtExceptionHandler handler;

    ThreadSettings(Thread thread) {
        this.thread = thread;
        name = thread.getName();
        priority = thread.getPriority();
        loader = thread.getContextClassLoader();
        handler = thread.getUncaughtExceptionHandler();
    }

    /** Puts the settings back, and reports whether any had changed. */
    boolean restore() {
        if (name.equals(thread.getName()) && priority == thread.getPriority()
                && loader == thread.getContextClassLoader() && handler == thread.getUncaughtExceptionHandler()) {
            return false;
        }
        thread.setName(name);
        thread.setPriority(priority);
        thread.setContextClassLoader(loader);
        thread.setUncaughtExceptionHandler(handler);
        return true;
    }
}
