package clew.worker;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.event.ClewGuard;

/** The calls that one test makes on its mocks. The constants mirror package testcase. */
final class MockCalls {
    private static final int RESULT = 6;
    private static final int OBJECT = 7;
    private static final int LIST = 8;
    private static final int MAX_CALLS = 1000;

    /** The result of each step so far. */
    final Object[] results;

    private final Replay replay;
    private final List<Call> calls = new ArrayList<>();

    private record Call(int mock, int during, String method, Object[] arguments, Wire recorded) {}

    MockCalls(Replay replay, Object[] results) {
        this.replay = replay;
        this.results = results;
    }

    synchronized void add(int mock, String method, Class<?>[] parameters, Object[] arguments) {
        if (calls.size() == MAX_CALLS) {
            ClewGuard.stop("makes more calls of mocks than a test should");
        }
        Wire recorded = new Wire().putByte(LIST).putText("").putInt(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            recorded.put(record(arguments[i], parameters[i]));
        }
        calls.add(new Call(mock, replay.step, method, arguments, recorded));
    }

    private Wire record(Object argument, Class<?> parameter) {
        if (Values.isLiteral(argument)) {
            return Values.record(argument, parameter.descriptorString());
        }
        for (int step = 0; step < replay.step && !argument.getClass().isArray(); step++) {
            if (results[step] == argument) {
                return new Wire().putByte(RESULT).putText("").putInt(step);
            }
        }
        return new Wire().putByte(OBJECT).putText(parameter.descriptorString());
    }

    private synchronized List<Call> of(int mock, String method) {
        List<Call> matching = new ArrayList<>();
        for (Call call : calls) {
            if (call.mock == mock && call.method.startsWith(MockClass.signature(method))) {
                matching.add(call);
            }
        }
        return matching;
    }

    /** Records the arguments of each call of one method. */
    Wire argumentLists(int mock, String method) {
        List<Call> matching = of(mock, method);
        Wire out = new Wire().putByte(LIST).putText("").putInt(matching.size());
        for (Call call : matching) {
            out.put(call.recorded);
        }
        return out;
    }

    /** Returns what the only call of a method was passed. */
    Object argument(int mock, String method, int index) {
        List<Call> matching = of(mock, method);
        if (matching.size() != 1) {
            throw new IllegalStateException("there is not just one call");
        }
        return matching.get(0).arguments[index];
    }

    synchronized int count() {
        return calls.size();
    }

    synchronized Wire all() {
        Wire out = new Wire().putInt(calls.size());
        for (Call call : calls) {
            out.putInt(call.mock).putInt(call.during).putText(call.method).put(call.recorded);
        }
        return out;
    }
}
