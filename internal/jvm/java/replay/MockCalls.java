package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.ValueKind;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jdk.internal.event.ClewGuard;

/** The calls that one test makes on its mocks. */
final class MockCalls {
    /** The ParsedTypes of package testcase, but for Class. */
    private static final Set<String> PARSED = Set.of("java.math.BigDecimal", "java.math.BigInteger", "java.util.UUID", "java.net.URI",
            "java.time.Instant", "java.time.Duration", "java.time.Period", "java.time.LocalDate", "java.time.LocalTime",
            "java.time.LocalDateTime", "java.time.OffsetDateTime");

    /** The fields through which the test has mocked the static methods of classes. */
    final List<Field> staticScripts = new ArrayList<>();

    private final Replay replay;
    private final List<Call> calls = new ArrayList<>();

    private record Call(int mock, int during, String method, Object[] arguments, Wire.Writer[] recorded, PassedCollection[] collections) {
        Wire.Writer argumentList(boolean withCollections) {
            Wire.Writer out = Wire.tagged(ValueKind.LIST).putText("").putInt(recorded.length);
            for (int i = 0; i < recorded.length; i++) {
                out.put(withCollections && collections[i] != null && collections[i].isUnchanged() ? collections[i].recorded() : recorded[i]);
            }
            return out;
        }
    }

    MockCalls(Replay replay) {
        this.replay = replay;
    }

    synchronized void add(int mock, String method, Method declaration, Object[] arguments) {
        if (calls.size() == Protocol.MAX_MOCK_CALLS) {
            ClewGuard.stop("makes more calls of mocks than a test should");
        }
        Wire.Writer[] recorded = new Wire.Writer[arguments.length];
        PassedCollection[] collections = new PassedCollection[arguments.length];
        Class<?>[] parameters = declaration.getParameterTypes();
        for (int i = 0; i < arguments.length; i++) {
            boolean spread = declaration.isVarArgs() && i == arguments.length - 1 && arguments[i] != null;
            recorded[i] = spread ? recordVarargs(arguments[i], parameters[i]) : recordExactly(arguments[i], parameters[i]);
            if (recorded[i] == null) {
                recorded[i] = record(arguments[i], parameters[i]);
                collections[i] = PassedCollection.of(arguments[i], parameters[i], element -> recordExactly(element, Object.class));
            }
        }
        calls.add(new Call(mock, replay.step, method, arguments, recorded, collections));
    }

    private Wire.Writer recordVarargs(Object array, Class<?> parameter) {
        int length = Array.getLength(array);
        if (length > Protocol.MAX_CONTENTS) {
            return record(array, parameter);
        }
        Wire.Writer out = Wire.tagged(ValueKind.ARRAY).putText(parameter.descriptorString()).putInt(length);
        for (int i = 0; i < length; i++) {
            out.put(record(Array.get(array, i), parameter.getComponentType()));
        }
        return out;
    }

    private Wire.Writer record(Object argument, Class<?> parameter) {
        Wire.Writer exact = recordExactly(argument, parameter);
        return exact != null ? exact : Wire.tagged(ValueKind.OBJECT).putText(parameter.descriptorString());
    }

    /** Returns null for an argument that a test cannot write. */
    private Wire.Writer recordExactly(Object argument, Class<?> parameter) {
        if (Values.isLiteral(argument)) {
            return Values.record(argument, parameter.descriptorString());
        }
        for (int step = 0; step < replay.step && !argument.getClass().isArray(); step++) {
            if (replay.results[step] == argument) {
                return Wire.tagged(ValueKind.RESULT).putText("").putInt(step);
            }
        }
        if (argument instanceof Class<?> type) {
            String descriptor = type.isHidden() || StubClass.isStub(type) ? "" : type.descriptorString();
            return Wire.tagged(ValueKind.STRING).putText(Class.class.descriptorString()).putChars(descriptor);
        }
        if (PARSED.contains(argument.getClass().getName()) && argument.toString().length() <= Protocol.MAX_STRING_LENGTH) {
            return Wire.tagged(ValueKind.STRING).putText(argument.getClass().descriptorString()).putChars(argument.toString());
        }
        return null;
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
            out.put(call.argumentList(false));
        }
        return out;
    }

    /** Returns what a call of a method was passed. The place has the argument's index, and then the call's unless there is just one. */
    Object argument(int mock, MemberRef method, Object[] place) {
        List<Call> matching = of(mock, method);
        if (place.length == 1 && matching.size() != 1) {
            throw new IllegalStateException("there is not just one call");
        }
        return matching.get(place.length == 1 ? 0 : (Integer) place[1]).arguments[(Integer) place[0]];
    }

    void closeStaticMocks() throws IllegalAccessException {
        for (Field script : staticScripts) {
            script.set(null, null);
        }
    }

    synchronized int count() {
        return calls.size();
    }

    synchronized Wire.Writer all() {
        Wire.Writer out = new Wire.Writer().putInt(calls.size());
        for (Call call : List.copyOf(calls)) {
            out.putInt(call.mock).putInt(call.during).putText(call.method).put(call.argumentList(true));
        }
        return out;
    }
}
