package clew.worker;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Stands in for the lambdas and anonymous classes that tests write for one type and one super constructor. */
final class StubClass {
    private static final String MARK = "$$Stub";

    private final Class<?> stubbed;
    private final Constructor<?> constructor;

    /** Maps the name and descriptor of each method to the index of its obligation. */
    private final Map<String, Integer> indexes = new HashMap<>();

    /** What each obligation returns when it has no answer. */
    private final Object[] zeros;

    StubClass(Class<?> stubbed, MethodType superConstructor, List<String> overridden) throws ReflectiveOperationException, IOException {
        this.stubbed = stubbed;
        StubWriter writer = new StubWriter(nameFor(stubbed), stubbed);
        writer.constructor(superConstructor);
        List<Obligation> obligations = Obligation.of(stubbed, overridden);
        zeros = new Object[obligations.size()];
        for (int i = 0; i < zeros.length; i++) {
            for (Method method : obligations.get(i).declarations) {
                Class<?> result = method.getReturnType();
                MethodType type = MethodType.methodType(result, method.getParameterTypes());
                if (indexes.putIfAbsent(method.getName() + type.toMethodDescriptorString(), i) == null) {
                    writer.method(method.getName(), type, obligations.get(i).parameters, i);
                }
                zeros[i] = result == void.class ? null : Array.get(Array.newInstance(result, 1), 0);
            }
        }
        constructor = define(stubbed, writer.finish()).getConstructors()[0];
        constructor.setAccessible(true);
    }

    /** The printed test's class has another name. This one varies, so that no assertion comes to depend on it. */
    static String nameFor(Class<?> stubbed) {
        return (stubbed.getModule().isNamed() ? "clew/" : "") + stubbed.getName().replace('.', '/') + MARK + Long.toHexString(System.nanoTime());
    }

    /** In the stubbed class's own package, a stub can extend and override whatever a test can. */
    static Class<?> define(Class<?> stubbed, byte[] bytes) throws ReflectiveOperationException {
        Class<?> defined = stubbed.getModule().isNamed()
                ? new Loader().define(bytes)
                : MethodHandles.privateLookupIn(stubbed, MethodHandles.lookup()).defineClass(bytes);
        return Class.forName(defined.getName(), true, defined.getClassLoader());
    }

    static boolean isStub(Class<?> type) {
        return isStubName(type.getName());
    }

    static boolean isStubName(String name) {
        return name.contains(MARK);
    }

    /** Reads a step's answers, and makes an instance that gives them. */
    Object instantiate(Object[] args, ByteBuffer in, Linker linker, Object[] results) throws ReflectiveOperationException {
        Script script = new Script();
        for (int answers = in.getInt(); answers > 0; answers--) {
            String method = Wire.text(in);
            Integer index = indexes.get(method);
            if (index == null) {
                throw new NoSuchMethodException(stubbed.getName() + " has no abstract method " + method);
            }
            Object journal = Values.read(in, linker, results);
            String entry = in.get() != 0 ? null : method.substring(0, method.indexOf('('));
            script.journals[index] = journal == null ? null : new Journal(journal, entry);
            script.replies[index] = readReplies(in, linker, results);
        }
        Object[] all = new Object[args.length + 1];
        all[0] = script;
        System.arraycopy(args, 0, all, 1, args.length);
        return constructor.newInstance(all);
    }

    static Reply[] readReplies(ByteBuffer in, Linker linker, Object[] results) throws ReflectiveOperationException {
        Reply[] replies = new Reply[in.getInt()];
        for (int i = 0; i < replies.length; i++) {
            boolean thrown = in.get() != 0;
            boolean echoes = in.get() != 0;
            Object value = Values.read(in, linker, results);
            if (thrown && !(value instanceof Throwable)) {
                throw new IllegalArgumentException("what a method is to throw is not an exception");
            }
            replies[i] = new Reply(value, thrown, echoes);
        }
        return replies;
    }

    record Reply(Object value, boolean thrown, boolean echoes) {
        Object give() {
            return thrown ? StubClass.<RuntimeException>raise(value) : value;
        }
    }

    /** A list that notes each call of a method: by this entry, or if that is null by the first argument. */
    private record Journal(Object list, String entry) {
        @SuppressWarnings("unchecked")
        void note(Object argument) {
            ((List<Object>) list).add(entry == null ? argument : entry);
        }
    }

    /** The state of one instance. */
    private final class Script implements BiFunction<Integer, Object, Object> {
        final Reply[][] replies = new Reply[zeros.length][0];
        final Journal[] journals = new Journal[zeros.length];
        private final int[] next = new int[zeros.length];

        @Override
        public Object apply(Integer index, Object argument) {
            if (journals[index] != null) {
                journals[index].note(argument);
            }
            if (replies[index].length == 0) {
                return zeros[index];
            }
            Reply reply = replies[index][next[index]];
            next[index] = Math.min(next[index] + 1, replies[index].length - 1);
            return reply.give();
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> Object raise(Object exception) throws T {
        throw (T) exception;
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(getPlatformClassLoader());
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }
}
