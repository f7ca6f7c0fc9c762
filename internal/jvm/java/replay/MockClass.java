package clew.worker;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Stands in for Mockito's mocks of one type. Mockito itself would take a second to start in each class loader, and
 * attaches an agent, which the guard forbids.
 */
final class MockClass {
    private static final Set<String> UNMOCKED = Set.of("equals", "hashCode", "toString", "finalize");
    private static final int TO_STRING = -1;

    private final Class<?> defined;
    private final List<Method> methods = new ArrayList<>();

    MockClass(Class<?> mocked) throws ReflectiveOperationException, IOException {
        StubWriter writer = new StubWriter(StubClass.nameFor(mocked), mocked);
        Set<String> seen = new HashSet<>();
        for (Class<?> type : RequiredMethod.supertypes(mocked)) {
            Method[] declared = type == Object.class ? new Method[0] : type.getDeclaredMethods();
            for (Method method : declared) {
                if ((method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0 && !UNMOCKED.contains(method.getName())
                        && seen.add(method.getName() + typeOf(method)) && !Modifier.isFinal(method.getModifiers())
                        && !forwards(method, declared)) {
                    writer.mockMethod(method.getName(), typeOf(method), methods.size());
                    methods.add(method);
                }
            }
        }
        if (mocked.isInterface() || !Modifier.isFinal(mocked.getMethod("toString").getModifiers())) {
            writer.mockMethod("toString", MethodType.methodType(String.class), TO_STRING);
        }
        defined = StubClass.define(mocked, writer.finish());
    }

    private static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }

    /** Reports whether a method is a bridge to another of its class, which the mock overrides. */
    private static boolean forwards(Method method, Method[] declared) {
        for (Method other : declared) {
            if (method.isBridge() && !other.isBridge() && other.getName().equals(method.getName())) {
                return true;
            }
        }
        return false;
    }

    /** Returns a method's name and descriptor without the result type, in which an override may differ. */
    static String signature(String nameAndDescriptor) {
        return nameAndDescriptor.substring(0, nameAndDescriptor.indexOf(')') + 1);
    }

    /** Makes an instance that gives some answers, and logs its calls as those of a step's mock. No constructor runs. */
    Object instantiate(Map<String, Answer> answers, MockCalls calls, int step) throws ReflectiveOperationException {
        Script script = new Script(index -> methods.get((Integer) index), answers, calls, step);
        Field singleton = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        singleton.setAccessible(true);
        Object mock = singleton.getType().getMethod("allocateInstance", Class.class).invoke(singleton.get(null), defined);
        Field field = defined.getDeclaredField(StubWriter.SCRIPT);
        field.setAccessible(true);
        field.set(mock, script);
        return mock;
    }

    /** Has the static methods of a class give some answers until the test ends, and returns what stands for that mock. */
    static Object mockStatic(Class<?> mocked, Map<String, Answer> answers, MockCalls calls, int step) throws ReflectiveOperationException {
        Map<Object, Method> methods = new HashMap<>();
        for (Method method : mocked.getDeclaredMethods()) {
            methods.put(method.getName() + typeOf(method).toMethodDescriptorString(), method);
        }
        Script script = new Script(methods::get, answers, calls, step);
        Field field = mocked.getDeclaredField(StubWriter.SCRIPT);
        field.setAccessible(true);
        field.set(null, script);
        calls.staticScripts.add(field);
        return script;
    }

    /** The state of one mock. Each method passes it its key and an array of its arguments. */
    private static final class Script implements BiFunction<Object, Object, Object> {
        private final Map<String, LinkedList<Answer.Response>> responses = new HashMap<>();
        private final Function<Object, Method> methods;
        private final MockCalls calls;
        private final int step;

        Script(Function<Object, Method> methods, Map<String, Answer> answers, MockCalls calls, int step) {
            for (Map.Entry<String, Answer> answer : answers.entrySet()) {
                responses.put(signature(answer.getKey()), new LinkedList<>(List.of(answer.getValue().responses())));
            }
            this.methods = methods;
            this.calls = calls;
            this.step = step;
        }

        @Override
        public synchronized Object apply(Object key, Object arguments) {
            if (key.equals(TO_STRING)) {
                return "mock" + System.nanoTime(); // It varies, so that no assertion comes to depend on it.
            }
            Method method = methods.apply(key);
            String name = method.getName() + typeOf(method).toMethodDescriptorString();
            calls.add(step, name, method, (Object[]) arguments);
            LinkedList<Answer.Response> left = responses.get(signature(name));
            if (left == null || left.isEmpty()) {
                return empty(method.getReturnType());
            }
            Answer.Response response = left.size() > 1 ? left.removeFirst() : left.getFirst();
            return response.give((Object[]) arguments, empty(method.getReturnType()));
        }
    }

    /** The part of Mockito's default answer that has stayed the same since version 2. */
    private static Object empty(Class<?> type) {
        Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
        if (primitive.isPrimitive()) {
            return primitive == void.class ? null : Array.get(Array.newInstance(primitive, 1), 0);
        }
        return switch (type.getName()) {
            case "java.lang.Iterable" -> new ArrayList<>();
            case "java.util.Collection", "java.util.List" -> new LinkedList<>();
            case "java.util.Set" -> new HashSet<>();
            case "java.util.Map" -> new HashMap<>();
            case "java.util.Optional" -> Optional.empty();
            case "java.util.stream.Stream" -> Stream.empty();
            default -> null;
        };
    }
}
