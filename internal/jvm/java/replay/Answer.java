package clew.worker;

import clew.wire.Wire;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What one method of a stub or a mock does: an Answer of package testcase. The call log may be null. */
record Answer(Object callLog, boolean logsArgument, Response[] responses) {
    /** How one call ends: a Reply of package testcase. */
    record Response(boolean thrown, boolean echoes, Object value, boolean givesResult, boolean inList, Callback[] callbacks) {
        /** Ends a call of a mock. It returns the fallback if it has nothing of its own to return. */
        Object give(Object[] arguments, Object fallback) {
            if (callbacks.length == 0) {
                return echoes ? arguments[0] : give();
            }
            Object result = null;
            for (Callback callback : callbacks) {
                result = callback.call(arguments);
            }
            if (givesResult) {
                return inList ? Collections.singletonList(result) : result;
            }
            return value == null ? fallback : value;
        }

        Object give() {
            return thrown ? Answer.<RuntimeException>raise(value) : value;
        }
    }

    /** A call that a mock makes on one of its arguments: a Callback of package testcase. */
    record Callback(int argument, int each, int element, Object callable, Object[] args) {
        static Callback read(Wire.Reader in, Linker linker, Object[] results) throws ReflectiveOperationException {
            int argument = in.getInt();
            int each = in.getInt();
            int element = in.getInt();
            MemberRef member = MemberRef.read(in);
            Object callable = linker.callable(member.owner(), member.name(), member.descriptor(), false);
            return new Callback(argument, each, element, callable, Values.readAll(in, linker, results));
        }

        Object call(Object[] arguments) {
            if (each == 0) {
                return call(arguments[argument], args);
            }
            for (Object item : (Iterable<?>) arguments[each - 1]) {
                List<Object> all = new ArrayList<>(Arrays.asList(args));
                all.add(element, item);
                call(arguments[argument], all.toArray());
            }
            return null;
        }

        private Object call(Object receiver, Object[] operands) {
            try {
                return Linker.call(callable, receiver, operands);
            } catch (InvocationTargetException e) {
                return Answer.<RuntimeException>raise(e.getCause());
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("a mock cannot call back", e);
            }
        }
    }

    static Answer read(Wire.Reader in, Linker linker, Object[] results) throws ReflectiveOperationException {
        Answer answer = new Answer(Values.read(in, linker, results), in.getBoolean(), new Response[in.getInt()]);
        for (int i = 0; i < answer.responses.length; i++) {
            Response response = new Response(in.getBoolean(), in.getBoolean(), Values.read(in, linker, results),
                    in.getBoolean(), in.getBoolean(), new Callback[in.getInt()]);
            for (int j = 0; j < response.callbacks.length; j++) {
                response.callbacks[j] = Callback.read(in, linker, results);
            }
            if (response.thrown && !(response.value instanceof Throwable)) {
                throw new IllegalArgumentException("what a method is to throw is not an exception");
            }
            answer.responses[i] = response;
        }
        return answer;
    }

    /** Throws any exception, checked or not. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> Object raise(Object exception) throws T {
        throw (T) exception;
    }
}
