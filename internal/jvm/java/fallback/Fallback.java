package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Ending;
import clew.worker.Protocol.Reply;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import jdk.internal.event.ClewFiles;
import jdk.internal.event.ClewGuard;

/**
 * Makes the calls that the interpreter cannot, in a JVM that does nothing else.
 *
 * <p>A request is a call, after the earlier ones that build its handles. It is run twice, the
 * second time in another locale and time zone, and the reply says whether that made a difference.
 */
final class Fallback extends WorkerThread implements RequestGraph.EarlierCalls {
    private static final long POLL_MILLIS = 20;

    /** A call that is found waiting this many times in a row is taken to hang. */
    private static final int MAX_WAITING_POLLS = 6;

    /** The value of {@link #running} while the threads that a call leaked are awaited, which is no hang. */
    private static final Wire.Reader SETTLING = new Wire.Reader(new byte[0]);

    private final BlockingQueue<Wire.Reader> requests = new LinkedBlockingQueue<>();
    private final Wire wire;
    private final Sandbox sandbox;
    private final TransferPolicy policy = new TransferPolicy();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final TimeZone zone = TimeZone.getDefault();

    /** The objects of lasting calls, which static initializers make, by the call's ID. */
    private final Map<Long, List<Object>> kept = new HashMap<>();

    /** The same for the other calls of the present request. */
    private final Map<Long, List<Object>> rebuilt = new HashMap<>();

    private Invoker invoker;

    /** The request in progress. Whoever answers it clears this. */
    private volatile Wire.Reader running;

    private record Call(long id, boolean lasting, byte[] request) {}

    private Fallback(Wire wire, Sandbox sandbox) {
        super("main");
        this.wire = wire;
        this.sandbox = sandbox;
    }

    static Fallback begin(Instrumentation instrumentation, Wire wire, Sandbox sandbox) {
        // Export Unsafe to the worker. The subject's loader has another unnamed module, which gains nothing.
        instrumentation.redefineModule(Object.class.getModule(), Set.of(),
                Map.of("jdk.internal.misc", Set.of(Fallback.class.getModule())), Map.of(), Set.of(), Map.of());
        Fallback fallback = new Fallback(wire, sandbox);
        fallback.start();
        new WorkerThread("clew-watchdog") {
            @Override
            public void run() {
                fallback.watch();
            }
        }.start();
        return fallback;
    }

    void submit(Wire.Reader request) {
        requests.add(request);
    }

    @Override
    public void run() {
        while (true) {
            try {
                Wire.Reader request = requests.take();
                running = request;
                Wire.Writer outcome = answer(request);
                if (running == request) {
                    running = SETTLING;
                    boolean reusable = sandbox.threads.settle() && Sandbox.isHeapSmall() && !ClewGuard.jdkDamaged;
                    reply(SETTLING, reusable ? Reply.DONE : Reply.RESTART, outcome);
                }
            } catch (InterruptedException causedBySubject) {
                continue;
            }
        }
    }

    /** Answers for a call that keeps waiting, and asks for a new JVM. Clew itself times a call that is busy. */
    private void watch() {
        Wire.Reader last = null;
        for (int polls = 0; polls < MAX_WAITING_POLLS; ) {
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException causedBySubject) {
                continue;
            }
            Wire.Reader now = running;
            polls = now != null && now == last && now != SETTLING && getState() != State.RUNNABLE ? polls + 1 : 0;
            last = now;
        }
        reply(last, Reply.RESTART, failure(Ending.STOPPED, "waits"));
    }

    private synchronized void reply(Wire.Reader request, int status, Wire.Writer outcome) {
        if (running == request) {
            running = null;
            wire.send(Wire.tagged(status).put(outcome));
        }
    }

    private Wire.Writer answer(Wire.Reader request) {
        Call[] calls = new Call[request.getInt()];
        for (int i = 0; i < calls.length; i++) {
            calls[i] = new Call(request.getLong(), request.getBoolean(), request.getBytes());
        }
        Wire.Writer outcome;
        try {
            outcome = callTwice(calls);
        } catch (ReplyGraph.Overflow e) {
            outcome = failure(Ending.REFUSED, "makes too much data to copy");
        } catch (LinkageError | VirtualMachineError e) {
            outcome = failure(Ending.STOPPED, "fails: " + Outcomes.explain(e));
        } catch (Throwable e) {
            outcome = failure(Ending.REFUSED, "cannot be made on a JVM (" + e.getClass().getSimpleName() + ")");
        }
        return ClewGuard.reason == null ? outcome : failure(Ending.STOPPED, ClewGuard.reason);
    }

    private static Wire.Writer failure(int ending, String reason) {
        return Wire.tagged(ending).putText(reason);
    }

    private Wire.Writer callTwice(Call[] calls) throws Throwable {
        int threads = Thread.activeCount();
        ForeignCall first = callOnce(calls, true);
        ForeignCall second = first;
        Call last = calls[calls.length - 1];
        // What an initializer does to an object that stays here, such as to open a log, must happen only once.
        if (ClewGuard.reason == null && !(last.lasting && first.touchesHandles())) {
            try {
                second = callOnce(calls, false);
            } catch (Exception | LinkageError e) {
                second = null;
            }
        }
        Wire.Writer graph = first.reply.encoded();
        boolean same = second != null && first.ending == second.ending && graph.sameAs(second.reply.encoded());
        boolean varies = !same || first.varies || Thread.activeCount() > threads;
        List<Object> described = first.reply.described;
        // An object that both runs returned is shared by the JVM, so the interpreter must give it one identity too.
        Wire.Writer identities = new Wire.Writer();
        for (int i = 0; i < described.size(); i++) {
            Object object = described.get(i);
            varies |= object instanceof String text && ClewFiles.containsLocalPath(text);
            identities.putInt(same && object == second.reply.described.get(i) ? System.identityHashCode(object) : 0);
        }
        return Wire.tagged(first.ending).putBoolean(varies).put(graph).put(identities);
    }

    /** Makes the calls, in the JVM's own locale and time zone or in others, and returns the last. */
    private ForeignCall callOnce(Call[] calls, boolean usualLocale) throws Throwable {
        Linker linker = sandbox.beginTest();
        if (invoker == null) {
            invoker = new Invoker(getContextClassLoader());
        }
        if (!usualLocale) {
            Locale.setDefault(Locale.forLanguageTag(locale.getLanguage().equals("tr") ? "de-CH" : "tr-TR"));
            TimeZone.setDefault(new SimpleTimeZone(20_700_000, "GMT+05:45"));
        }
        try {
            ForeignCall call = null;
            for (Call encoded : calls) {
                if (encoded.lasting && !usualLocale && encoded != calls[calls.length - 1]) {
                    continue;
                }
                call = new ForeignCall(encoded.request);
                ClewGuard.callsForInitializer = !call.initializer.isEmpty();
                call.run(linker, invoker, policy, this);
                if (encoded.lasting && usualLocale && call.touchesHandles()) {
                    kept.put(encoded.id, call.reply.referable);
                } else {
                    rebuilt.put(encoded.id, call.reply.referable);
                }
            }
            return call;
        } finally {
            closeRebuilt();
            sandbox.endCall();
            if (!properties.equals(System.getProperties())) {
                System.setProperties((Properties) properties.clone());
            }
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.FORMAT, format);
            TimeZone.setDefault(zone);
        }
    }

    /** A search opens files far faster than the collector would close them. */
    private void closeRebuilt() {
        for (List<Object> objects : rebuilt.values()) {
            for (Object object : objects) {
                if ((object instanceof FileInputStream || object instanceof RandomAccessFile || object instanceof FileChannel)
                        && !isKept(object)) {
                    try {
                        ((Closeable) object).close();
                    } catch (IOException e) {
                        // It was only read.
                    }
                }
            }
        }
        rebuilt.clear();
    }

    private boolean isKept(Object object) {
        for (List<Object> objects : kept.values()) {
            for (Object other : objects) {
                if (other == object) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public Object find(long call, int index) {
        return (kept.containsKey(call) ? kept : rebuilt).get(call).get(index);
    }
}
