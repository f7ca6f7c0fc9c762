package clew.check;

import clew.check.Protocol.Status;
import clew.wire.Wire;
import clew.worker.TestGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tells Clew how each test ends. What happens between two tests, such as making an instance, counts for the later one. */
final class Results {
    private final TestGuard guard;
    private final Consumer<Wire.Writer> events;

    Results(TestGuard guard, Consumer<Wire.Writer> events) {
        this.guard = guard;
        this.events = events;
        guard.begin();
    }

    /** Returns a test's id: its class without the package, a hash sign and its method. */
    static String idOf(String className, String method) {
        return className.substring(className.lastIndexOf('.') + 1) + "#" + method;
    }

    void start(String id) {
        events.accept(Wire.tagged(Status.STARTED).putText(id));
    }

    /** The id is null for a failure of the whole class, and the failure is null for a test that passed. */
    void finish(String id, Throwable failure) {
        String name = id == null ? "" : id;
        // Describe the failure while the guard still watches the test: an exception's getMessage may be the subject's code.
        Wire.Writer event = failure == null ? Wire.tagged(Status.PASSED).putText(name) : describe(name, failure);
        String stopped = guard.end();
        events.accept(stopped == null ? event : Wire.tagged(Status.STOPPED).putText(name).putText(stopped));
        guard.begin();
    }

    void close() {
        guard.end();
    }

    private static Wire.Writer describe(String id, Throwable failure) {
        int line = Protocol.NO_LINE;
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (idOf(frame.getClassName(), frame.getMethodName()).equals(id)) {
                line = frame.getLineNumber();
            }
        }
        List<String> classes = new ArrayList<>();
        for (Class<?> type = failure.getClass(); type != Object.class; type = type.getSuperclass()) {
            classes.add(type.getName());
        }
        return Wire.tagged(Status.FAILED).putText(id).putText(messageOf(failure)).putInt(line).putTexts(classes);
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
