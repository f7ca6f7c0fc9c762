package clew.worker;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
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
final class Fallback extends Strays.Own implements Import.Earlier {
    /** The first byte of a request for a call. */
    static final byte MARK = -1;

    private static final int GO_ON = 0;
    private static final int RESTART = 1;

    private static final long POLL_MILLIS = 20;

    /** A call that is found waiting this many times in a row is taken to hang. */
    private static final int MAX_WAITING_POLLS = 6;

    private static final long MAX_RESTING_HEAP = 80 << 20;

    private final BlockingQueue<ByteBuffer> requests = new LinkedBlockingQueue<>();
    private final OutputStream replies;
    private final Sandbox sandbox;
    private final Strays strays;
    private final Travel travel = new Travel();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final TimeZone zone = TimeZone.getDefault();

    /** The objects of static initializers' calls, and of the other calls of this request, by call. */
    private final Map<Long, List<Object>> kept = new HashMap<>();

    private final Map<Long, List<Object>> rebuilt = new HashMap<>();

    private Invoker invoker;

    /** The request in progress. Whoever answers it clears this. */
    private volatile ByteBuffer running;

    private record Step(long id, boolean lasting, byte[] request) {}

    private Fallback(OutputStream replies, Sandbox sandbox, Strays strays) {
        super("main");
        this.replies = replies;
        this.sandbox = sandbox;
        this.strays = strays;
    }

    static Fallback begin(Instrumentation instrumentation, OutputStream replies, Sandbox sandbox, Strays strays) {
        // The subject has a class loader, and so a module, of its own, which gains nothing by this.
        instrumentation.redefineModule(Object.class.getModule(), Set.of(),
                Map.of("jdk.internal.misc", Set.of(Fallback.class.getModule())), Map.of(), Set.of(), Map.of());
        Fallback fallback = new Fallback(replies, sandbox, strays);
        fallback.start();
        new Strays.Own("clew-watchdog") {
            @Override
            public void run() {
                fallback.watch();
            }
        }.start();
        return fallback;
    }

    void submit(ByteBuffer request) {
        requests.add(request);
    }

    @Override
    public void run() {
        while (true) {
            try {
                ByteBuffer request = requests.take();
                running = request;
                Wire outcome = answer(request);
                if (running == request) {
                    running = ByteBuffer.allocate(0); // Waiting for stray threads is no hang.
                    boolean fit = strays.settle() && Runtime.getRuntime().totalMemory() <= MAX_RESTING_HEAP;
                    reply(running, fit && !ClewGuard.jdkDamaged ? GO_ON : RESTART, outcome);
                }
            } catch (InterruptedException causedBySubject) {
                continue;
            }
        }
    }

    private void watch() {
        ByteBuffer last = null;
        for (int polls = 0; polls < MAX_WAITING_POLLS; ) {
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException causedBySubject) {
                continue;
            }
            ByteBuffer now = running;
            polls = now != null && now == last && now.capacity() > 0 && getState() != State.RUNNABLE ? polls + 1 : 0;
            last = now;
        }
        reply(last, RESTART, failure(ForeignCall.STOPPED, "waits"));
    }

    private synchronized void reply(ByteBuffer request, int directive, Wire outcome) {
        if (running == request) {
            running = null;
            try {
                new Wire().putByte(directive).put(outcome).send(replies);
            } catch (IOException clewIsGone) {
                // The main thread sees that too, and halts.
            }
        }
    }

    private Wire answer(ByteBuffer request) {
        request.get();
        Step[] steps = new Step[request.getInt()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = new Step(request.getLong(), request.get() != 0, Wire.bytes(request));
        }
        Wire outcome;
        try {
            outcome = askTwice(steps);
        } catch (Export.Overflow e) {
            outcome = failure(ForeignCall.REFUSED, "makes too much data to copy");
        } catch (LinkageError | VirtualMachineError e) {
            outcome = failure(ForeignCall.STOPPED, "fails: " + Outcomes.explain(e));
        } catch (Throwable e) {
            outcome = failure(ForeignCall.REFUSED, "cannot be made on a JVM (" + e.getClass().getSimpleName() + ")");
        }
        return ClewGuard.reason == null ? outcome : failure(ForeignCall.STOPPED, ClewGuard.reason);
    }

    private static Wire failure(int ending, String reason) {
        return Cursor.put(Cursor.put(Cursor.put(new Wire(), 0), ending), reason);
    }

    private Wire askTwice(Step[] steps) throws Throwable {
        int threads = Thread.activeCount();
        ForeignCall first = ask(steps, true);
        ForeignCall second = first;
        Step last = steps[steps.length - 1];
        // What an initializer does to an object that stays here, such as to open a log, must happen only once.
        if (ClewGuard.reason == null && !(last.lasting && first.touchesHandles())) {
            try {
                second = ask(steps, false);
            } catch (Exception | LinkageError e) {
                second = null;
            }
        }
        boolean same = second != null && first.ending == second.ending && first.export.out.sameAs(second.export.out);
        boolean varies = !same || first.varies || Thread.activeCount() > threads;
        List<Object> described = first.export.described;
        Wire identities = new Wire();
        for (int i = 0; i < described.size(); i++) {
            Object object = described.get(i);
            varies |= object instanceof String text && ClewFiles.namesPlace(text);
            Cursor.put(identities, same && object == second.export.described.get(i) ? System.identityHashCode(object) : 0);
        }
        return Cursor.put(Cursor.put(new Wire(), varies ? 1 : 0), first.ending).put(first.export.out).put(identities);
    }

    /** Runs the steps, and returns the last. */
    private ForeignCall ask(Step[] steps, boolean atHome) throws Throwable {
        Linker linker = sandbox.beginTest();
        if (invoker == null) {
            invoker = new Invoker(getContextClassLoader());
        }
        if (!atHome) {
            Locale.setDefault(Locale.forLanguageTag(locale.getLanguage().equals("tr") ? "de-CH" : "tr-TR"));
            TimeZone.setDefault(new SimpleTimeZone(20_700_000, "GMT+05:45"));
        }
        try {
            ForeignCall call = null;
            for (Step step : steps) {
                if (step.lasting && !atHome && step != steps[steps.length - 1]) {
                    continue;
                }
                call = new ForeignCall(step.request);
                ClewGuard.standsInForInitializer = !call.initializer.isEmpty();
                call.run(linker, invoker, travel, this);
                if (step.lasting && atHome && call.touchesHandles()) {
                    kept.put(step.id, call.export.pinned);
                } else {
                    rebuilt.put(step.id, call.export.pinned);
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
