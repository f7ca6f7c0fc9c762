package clew.check;

import clew.worker.Watch;
import java.util.function.Consumer;

/** Tells Clew how each test ends. What happens between two tests, such as making an instance, counts for the later one. */
final class Results {
    private final Watch watch;
    private final Consumer<String[]> replies;

    Results(Watch watch, Consumer<String[]> replies) {
        this.watch = watch;
        this.replies = replies;
        watch.begin();
    }

    /** Returns a test's id: its class without the package, a hash sign and its method. */
    static String idOf(String className, String method) {
        return className.substring(className.lastIndexOf('.') + 1) + "#" + method;
    }

    void start(String id) {
        replies.accept(new String[] {"started", id});
    }

    /** The id is null for a failure of the whole class, and the failure is null for a test that passed. */
    void finish(String id, Throwable failure) {
        // An exception of the subject's runs the subject's code to say its message.
        String[] reply = failure == null ? new String[] {"passed", id} : describe(id == null ? "" : id, failure);
        String stopped = watch.end();
        replies.accept(stopped == null ? reply : new String[] {"stopped", reply[1], stopped});
        watch.begin();
    }

    void close() {
        watch.end();
    }

    private static String[] describe(String id, Throwable failure) {
        int line = 0;
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (idOf(frame.getClassName(), frame.getMethodName()).equals(id)) {
                line = frame.getLineNumber();
            }
        }
        StringBuilder lineage = new StringBuilder();
        for (Class<?> type = failure.getClass(); type != Object.class; type = type.getSuperclass()) {
            lineage.append(type.getName()).append(' ');
        }
        return new String[] {"failed", id, messageOf(failure), Integer.toString(line), lineage.toString()};
    }

    private static String messageOf(Throwable failure) {
        try {
            if (failure.getClass().getName().equals("org.junit.ComparisonFailure")) {
                // Its own message abridges the texts.
                return "expected: <" + Reflect.call(failure, "getExpected") + "> but was: <" + Reflect.call(failure, "getActual") + ">";
            }
            String message = failure.getMessage();
            return message == null ? "" : message.substring(0, Math.min(message.length(), 1 << 16));
        } catch (ReflectiveOperationException | RuntimeException | Error broken) {
            return "";
        }
    }
}
