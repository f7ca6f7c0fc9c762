package clew.worker;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Stands in for the lambdas and anonymous classes that tests write for one type and one super constructor. */
final class StubClass {
    private static final String MARK = "$$Stub";

    private final Class<?> stubbed;
    private final Constructor<?> constructor;

    /** Maps the name and descriptor of each method to the index of its {@link RequiredMethod}. */
    private final Map<String, Integer> indexes = new HashMap<>();

    /** What each required method returns when it has no answer. */
    private final Object[] zeros;

    StubClass(Class<?> stubbed, MethodType superConstructor, List<String> overridden) throws ReflectiveOperationException, IOException {
        this.stubbed = stubbed;
        StubWriter writer = new StubWriter(nameFor(stubbed), stubbed);
        writer.constructor(superConstructor);
        List<RequiredMethod> required = RequiredMethod.of(stubbed, overridden);
        zeros = new Object[required.size()];
        for (int i = 0; i < zeros.length; i++) {
            for (Method method : required.get(i).declarations) {
                Class<?> result = method.getReturnType();
                MethodType type = MethodType.methodType(result, method.getParameterTypes());
                if (indexes.putIfAbsent(method.getName() + type.toMethodDescriptorString(), i) == null) {
                    writer.method(method.getName(), type, required.get(i).parameters, i);
                }
                zeros[i] = result == void.class ? null : Array.get(Array.newInstance(result, 1), 0);
            }
        }
        constructor = define(stubbed, writer.finish()).getConstructors()[0];
        constructor.setAccessible(true);
    }

    /** Returns a name that differs each time, so that no assertion depends on it: the printed test's class has another. */
    static String nameFor(Class<?> stubbed) {
        return (Linker.inJDK(stubbed) ? "clew/" : "") + stubbed.getName().replace('.', '/') + MARK + Long.toHexString(System.nanoTime());
    }

    /** In the stubbed class's own package, a stub can extend and override whatever a test can. */
    static Class<?> define(Class<?> stubbed, byte[] bytes) throws ReflectiveOperationException {
        Class<?> defined = Linker.inJDK(stubbed)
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

    /** Makes an instance that gives some answers, by the name and descriptor of their methods. */
    Object instantiate(Object[] args, Map<String, Answer> answers) throws ReflectiveOperationException {
        Script script = new Script();
        for (Map.Entry<String, Answer> answer : answers.entrySet()) {
            String method = answer.getKey();
            Integer index = indexes.get(method);
            if (index == null) {
                throw new NoSuchMethodException(stubbed.getName() + " has no abstract method " + method);
            }
            script.answers[index] = answer.getValue();
            script.names[index] = method.substring(0, method.indexOf('('));
        }
        Object[] all = new Object[args.length + 1];
        all[0] = script;
        System.arraycopy(args, 0, all, 1, args.length);
        return constructor.newInstance(all);
    }

    /** The state of one instance. Each method passes it its index and its first argument. */
    private final class Script implements BiFunction<Integer, Object, Object> {
        final Answer[] answers = new Answer[zeros.length];
        final String[] names = new String[zeros.length];
        private final int[] next = new int[zeros.length];

        @Override
        @SuppressWarnings("unchecked")
        public Object apply(Integer index, Object argument) {
            Answer answer = answers[index];
            if (answer != null && answer.callLog() != null) {
                ((List<Object>) answer.callLog()).add(answer.logsArgument() ? argument : names[index]);
            }
            if (answer == null || answer.responses().length == 0) {
                return zeros[index];
            }
            Answer.Response response = answer.responses()[next[index]];
            next[index] = Math.min(next[index] + 1, answer.responses().length - 1);
            return response.give();
        }
    }

    /** Defines the stubs of the JDK's types, whose own packages are closed. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(getPlatformClassLoader());
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }
}
