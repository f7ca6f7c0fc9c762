package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.ValueKind;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.event.ClewGuard;

/** The calls that one test makes on its mocks. */
final class MockCalls {
    private final Replay replay;
    private final List<Call> calls = new ArrayList<>();

    private record Call(int mock, int during, String method, Object[] arguments, Wire.Writer recorded) {}

    MockCalls(Replay replay) {
        this.replay = replay;
    }

    synchronized void add(int mock, String method, Class<?>[] parameters, Object[] arguments) {
        if (calls.size() == Protocol.MAX_MOCK_CALLS) {
            ClewGuard.stop("makes more calls of mocks than a test should");
        }
        Wire.Writer recorded = Wire.tagged(ValueKind.LIST).putText("").putInt(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            recorded.put(record(arguments[i], parameters[i]));
        }
        calls.add(new Call(mock, replay.step, method, arguments, recorded));
    }

    private Wire.Writer record(Object argument, Class<?> parameter) {
        if (Values.isLiteral(argument)) {
            return Values.record(argument, parameter.descriptorString());
        }
        for (int step = 0; step < replay.step && !argument.getClass().isArray(); step++) {
            if (replay.results[step] == argument) {
                return Wire.tagged(ValueKind.RESULT).putText("").putInt(step);
            }
        }
        return Wire.tagged(ValueKind.OBJECT).putText(parameter.descriptorString());
    }

    private synchronized List<Call> of(int mock, MemberRef method) {
        List<Call> matching = new ArrayList<>();
        for (Call call : calls) {
            if (call.mock == mock && call.method.startsWith(MockClass.signature(method.name() + method.descriptor()))) {
                matching.add(call);
            }
        }
        return matching;
    }

    /** Records the arguments of each call of one method. */
    Wire.Writer argumentLists(int mock, MemberRef method) {
        List<Call> matching = of(mock, method);
        Wire.Writer out = Wire.tagged(ValueKind.LIST).putText("").putInt(matching.size());
        for (Call call : matching) {
            out.put(call.recorded);
        }
        return out;
    }

    /** Returns what the only call of a method was passed. */
    Object argument(int mock, MemberRef method, int index) {
        List<Call> matching = of(mock, method);
        if (matching.size() != 1) {
            throw new IllegalStateException("there is not just one call");
        }
        return matching.get(0).arguments[index];
    }

    synchronized int count() {
        return calls.size();
    }

    synchronized Wire.Writer all() {
        Wire.Writer out = new Wire.Writer().putInt(calls.size());
        for (Call call : calls) {
            out.putInt(call.mock).putInt(call.during).putText(call.method).put(call.recorded);
        }
        return out;
    }
}
