package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.OutcomeKind;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.event.ClewGuard;

/** Encodes the outcomes of package testcase. */
final class Outcomes {
    private static final int MAX_REASON_LENGTH = 300;

    private Outcomes() {}

    /** The caller adds the states of the arguments. */
    static Wire.Writer returned(Wire.Writer value) {
        return Wire.tagged(OutcomeKind.RETURNED).putInt(0).put(value);
    }

    static Wire.Writer threw(int step, Throwable thrown) {
        List<String> names = new ArrayList<>();
        for (Class<?> c = thrown.getClass(); c != Object.class; c = c.getSuperclass()) {
            if (!StubClass.isStub(c)) {
                names.add(c.getName().replace('.', '/'));
            }
        }
        Wire.Writer out = Wire.tagged(OutcomeKind.THREW).putInt(step).putTexts(names).putText(messageOf(thrown));
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String owner = frame.getClassName();
            if (frame.getModuleName() == null && !ClewGuard.isWorkerClass(owner) && !StubClass.isStubName(owner)) {
                return out.putText(owner.replace('.', '/')).putText(frame.getMethodName())
                        .putText(frame.getFileName() == null ? "" : frame.getFileName())
                        .putInt(Math.max(0, frame.getLineNumber()));
            }
        }
        return out.putText("").putText("").putText("").putInt(0);
    }

    /** Any other class than the JDK's could run the subject's code for its message. */
    private static String messageOf(Throwable thrown) {
        String message = thrown.getClass().getModule().isNamed() ? thrown.getMessage() : null;
        return message == null ? "" : message.substring(0, Math.min(message.length(), MAX_REASON_LENGTH));
    }

    static Wire.Writer blocked(int step, String reason) {
        return Wire.tagged(OutcomeKind.BLOCKED).putInt(step).putText(reason);
    }

    static Wire.Writer timedOut(int step) {
        return Wire.tagged(OutcomeKind.TIMED_OUT).putInt(step).putText("");
    }

    static Wire.Writer failed(int step, Throwable cause) {
        String reason = explain(cause);
        reason = reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH));
        return Wire.tagged(OutcomeKind.FAILED).putInt(step).putText(reason);
    }

    /** Reports whether a throwable says more about this JVM, or the order of the tests, than about the call. */
    static boolean isFailure(Throwable thrown) {
        return thrown instanceof LinkageError
                || thrown instanceof OutOfMemoryError
                || thrown instanceof Error && initializer(thrown) != null;
    }

    static String explain(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            return "runs out of memory";
        }
        if (thrown instanceof UnsupportedClassVersionError) {
            return "needs a newer JDK: " + thrown.getMessage();
        }
        Throwable cause = thrown.getCause();
        Throwable missing = thrown instanceof ClassNotFoundException ? thrown : cause;
        if (missing instanceof ClassNotFoundException && !(thrown instanceof ExceptionInInitializerError)) {
            return "class " + missing.getMessage() + " is not on the classpath";
        }
        Throwable original = thrown instanceof ExceptionInInitializerError && cause != null ? cause : thrown;
        String initializer = initializer(original);
        return initializer == null
                ? original.toString()
                : "the static initializer of " + initializer + " threw " + original;
    }

    /** Returns the class in whose static initializer a throwable was made, or null. */
    private static String initializer(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getMethodName().equals("<clinit>")) {
                return frame.getClassName();
            }
        }
        return null;
    }
}
