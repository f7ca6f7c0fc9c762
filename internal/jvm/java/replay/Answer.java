package clew.worker;

import clew.wire.Wire;

/** What one method of a stub or a mock does: an Answer of package testcase. The call log may be null. */
record Answer(Object callLog, boolean logsArgument, Response[] responses) {
    /** How one call ends: a Reply of package testcase. */
    record Response(boolean thrown, boolean echoes, Object value) {
        Object give() {
            return thrown ? Answer.<RuntimeException>raise(value) : value;
        }
    }

    static Answer read(Wire.Reader in, Linker linker, Object[] results) throws ReflectiveOperationException {
        Answer answer = new Answer(Values.read(in, linker, results), in.getBoolean(), new Response[in.getInt()]);
        for (int i = 0; i < answer.responses.length; i++) {
            Response response = new Response(in.getBoolean(), in.getBoolean(), Values.read(in, linker, results));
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
