package clew.worker;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.event.ClewGuard;
import jdk.internal.event.ClewMachine;

/** One run of one test. Its steps are decoded as they run, in the order that Java would evaluate them. */
final class Replay {
    private static final int NEW = 0;
    private static final int CALL = 1;
    private static final int GET_FIELD = 2;
    private static final int SET_FIELD = 3;
    private static final int LET = 4;
    private static final int STUB = 5;
    private static final int MOCK = 6;

    /** Only the first test pays for loading its class, so that has a time limit of its own. */
    private static final long LINK_NANOS = 2_000_000_000L;

    private final ByteBuffer in;
    private final Object[] results;
    private final MockCalls calls;
    private Wire returned;
    private long remaining;

    volatile int step;
    volatile long deadline;

    /** Why the test could not be run, or null. */
    Throwable failure;

    /** Whether a step threw. */
    boolean threw;

    /** The methods and constructors that the steps have called, each as the internal name of its class, a dot and its name. */
    final List<String> methods = new ArrayList<>();

    Replay(ByteBuffer in, long timeoutNanos) {
        this.in = in;
        results = new Object[in.getInt()];
        calls = new MockCalls(this, results);
        deadline = System.nanoTime() + timeoutNanos;
    }

    /** Returns the outcome, which the guard's verdict overrides. */
    Wire run(Linker linker, Fixture fixture) {
        try {
            pauseClock();
            Object[] saved = fixture.save(linker);
            resumeClock();
            try {
                return runSteps(linker);
            } finally {
                fixture.restore(linker, saved);
            }
        } catch (InvocationTargetException e) {
            failure = e.getCause();
        } catch (Throwable e) {
            failure = e;
        }
        // The test's objects may be what fills the heap.
        Arrays.fill(results, null);
        return Outcomes.failed(step, failure);
    }

    private void pauseClock() {
        remaining = deadline - System.nanoTime();
        deadline += LINK_NANOS;
    }

    private void resumeClock() {
        deadline = System.nanoTime() + remaining;
    }

    private Wire runSteps(Linker linker) throws ReflectiveOperationException, IOException {
        try {
            for (int i = 0; i < results.length && ClewGuard.reason == null; i++) {
                step = i;
                results[i] = next(linker);
            }
        } catch (InvocationTargetException e) {
            if (Outcomes.isFailure(e.getCause())) {
                throw e;
            }
            threw = true;
            returned = Outcomes.threw(step, e.getCause());
            if (step < results.length - 1) {
                return returned.put(calls.all()).putInt(0);
            }
            results[step] = e.getCause();
        }
        return ClewGuard.reason == null ? returned.put(calls.all()).put(Checks.readAll(in, linker, calls)) : null;
    }

    private Object next(Linker linker) throws ReflectiveOperationException, IOException {
        int kind = in.get();
        String owner = Wire.text(in);
        String name = Wire.text(in);
        String type = Wire.text(in);
        boolean isStatic = in.get() != 0;
        Object receiver = Values.read(in, linker, results);
        Object[] args = new Object[in.getInt()];
        for (int i = 0; i < args.length; i++) {
            args[i] = Values.read(in, linker, results);
            supply(args[i], owner.equals("java/io/File") || owner.startsWith("java/nio/file/"));
        }
        if (receiver == null && (kind == SET_FIELD || kind == CALL && !isStatic)) {
            throw new InvocationTargetException(new NullPointerException());
        }
        boolean last = step == results.length - 1;
        Wire[] before = last ? snapshot(args) : null;

        Object result = null;
        String resultType = "V";
        switch (kind) {
            case NEW, CALL -> {
                methods.add(owner + "." + (kind == NEW ? "<init>" : name));
                pauseClock();
                Object callable = linker.callable(owner, kind == NEW ? "<init>" : name, type, isStatic);
                resumeClock();
                result = Linker.call(callable, isStatic ? null : receiver, args);
                resultType = kind == NEW ? "L" + owner + ";" : type.substring(type.lastIndexOf(')') + 1);
            }
            case STUB -> {
                List<String> answered = new ArrayList<>();
                for (int count = in.getInt(); count > 0; count--) {
                    answered.add(Wire.text(in));
                }
                pauseClock();
                StubClass stub = linker.stub(owner, type, answered);
                resumeClock();
                result = stub.instantiate(args, in, linker, results);
                resultType = "L" + owner + ";";
            }
            case MOCK -> {
                pauseClock();
                MockClass mock = linker.mock(owner);
                resumeClock();
                result = mock.instantiate(in, linker, calls, step);
            }
            case GET_FIELD -> {
                result = name.equals("class") ? linker.type(owner) : linker.field(owner, name).get(receiver);
                resultType = type;
            }
            case SET_FIELD -> linker.field(owner, name).set(receiver, args[0]);
            case LET -> result = args[0];
            default -> throw new IllegalArgumentException("unknown kind of step");
        }
        if (last) {
            returned = Outcomes.returned(Values.record(result, resultType)).putInt(args.length);
            Wire[] after = snapshot(args);
            for (int i = 0; i < args.length; i++) {
                boolean changed = after[i] != null && (before[i] == null || !after[i].sameAs(before[i]));
                returned.put(changed ? after[i] : Values.none());
            }
        }
        return result;
    }

    private static void supply(Object argument, boolean makesFile) {
        for (Object text : argument instanceof String[] texts ? texts : new Object[] {argument}) {
            if (text instanceof String name) {
                ClewMachine.supply(name, makesFile);
            }
        }
    }

    private static Wire[] snapshot(Object[] args) {
        Wire[] arrays = new Wire[args.length];
        for (int i = 0; i < args.length; i++) {
            if (Values.isRecordableArray(args[i])) {
                arrays[i] = Values.record(args[i], args[i].getClass().descriptorString());
            }
        }
        return arrays;
    }
}
