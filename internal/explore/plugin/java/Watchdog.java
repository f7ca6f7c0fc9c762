package clew.search;

import clew.search.Protocol.Message;
import clew.wire.Wire;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;

/** Knows which callback is running, and reports one that throws, hangs, exits or breaks its contract. A report ends the JVM. */
final class Watchdog implements Runnable {
    private record Call(Instance instance, String callback, Call outer) {}

    private static final int TICK_MILLIS = 100;
    private static final int TICKS_PER_HEARTBEAT = 10;
    private static final int MAX_FRAMES = 30;

    /** Time that is spent waiting for Clew does not count against a callback. */
    volatile boolean waiting;

    private final Host host;
    private final Thread main = Thread.currentThread();
    private volatile Call current;
    private long limitMillis;
    /** Is given up to make room for the report of an OutOfMemoryError. */
    private byte[] reserve = new byte[1 << 20];

    Watchdog(Host host) {
        this.host = host;
    }

    void start(long limit) {
        limitMillis = limit;
        Thread thread = new Thread(this, "Clew's watchdog");
        thread.setDaemon(true);
        thread.start();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                report(current, "ended the JVM" + frames(main.getStackTrace()));
            }
        });
    }

    void enter(Instance instance, String callback) {
        current = new Call(instance, callback, current);
    }

    void leave() {
        current = current.outer;
    }

    boolean inCallback() {
        return current != null;
    }

    /** Ticks are counted, not time, so that a machine that slept does not look like a hang. */
    @Override
    public void run() {
        Call watched = null;
        long spent = 0;
        for (long tick = 1; ; tick++) {
            try {
                Thread.sleep(TICK_MILLIS);
            } catch (InterruptedException byPlugin) {
                continue;
            }
            // The limit is for the outermost callback, with all that it calls.
            Call call = current;
            while (call != null && call.outer != null) {
                call = call.outer;
            }
            if (call != watched) {
                watched = call;
                spent = 0;
            } else if (call != null && !waiting) {
                spent += TICK_MILLIS;
            }
            if (limitMillis > 0 && spent >= limitMillis) {
                String seconds = BigDecimal.valueOf(limitMillis, 3).stripTrailingZeros().toPlainString();
                report(call, "did not return within " + seconds + " s" + frames(main.getStackTrace())
                        + "\nif it needs longer, raise --plugin-timeout");
            }
            // The write fails if Clew is gone, which a main thread that hangs would never see.
            if (!waiting && tick % TICKS_PER_HEARTBEAT == 0) {
                host.send(Wire.tagged(Message.ALIVE));
            }
        }
    }

    void threw(Throwable thrown) {
        reserve = null;
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        String remedy = "";
        if (thrown instanceof NoClassDefFoundError) {
            remedy = String.valueOf(thrown.getMessage()).startsWith("nl/uu/maze/")
                    ? "\nit was compiled for MAZE: import clew.search.*, and compile it against the JAR that \"clew plugin-api\" writes"
                    : "\nname each JAR that it needs with a --plugin of its own";
        } else if (thrown instanceof UnsupportedClassVersionError) {
            remedy = "\ncompile it with --release " + Runtime.version().feature() + ", or set JAVA_HOME to a later JDK";
        }
        report(current, "threw " + trim(trace.toString()) + remedy);
    }

    /** Reports a callback that has returned what it must not. */
    Error brokeContract(String what) {
        Call call = current;
        return report(call, what + "\nat " + call.instance.className + "." + call.callback + "(on return)");
    }

    /** Reports a class that cannot be a plugin. */
    Error refuse(Instance instance, String why) {
        host.send(Wire.tagged(Message.FAILED).putInt(instance.id).putText(why));
        return Host.halt();
    }

    private synchronized Error report(Call call, String what) {
        if (call != null) {
            return refuse(call.instance, call.instance.className + "." + call.callback + " " + what);
        }
        host.send(Wire.tagged(Message.FAILED).putInt(Protocol.NO_ID).putText("outside any callback, something " + what));
        return Host.halt();
    }

    private static String frames(StackTraceElement[] stack) {
        StringBuilder text = new StringBuilder();
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit")) {
                text.setLength(0); // What is above it only waits for this report.
            }
            text.append("\n\tat ").append(frame);
        }
        return trim(text.toString());
    }

    /** Drops Clew's own frames from a stack trace, and most of those of a runaway recursion. */
    private static String trim(String trace) {
        StringBuilder kept = new StringBuilder();
        int frames = 0;
        for (String line : trace.split("\\R")) {
            if (line.matches("\\s+at (\\S*/)?(clew\\.search|clew\\.wire|jdk\\.internal\\.reflect|java\\.lang\\.reflect)\\..*")) {
                continue;
            }
            frames = line.matches("\\s+at .*") ? frames + 1 : 0;
            if (frames <= MAX_FRAMES + 1) {
                kept.append(frames > MAX_FRAMES ? "..." : line).append('\n');
            }
        }
        return kept.toString().stripTrailing();
    }
}
