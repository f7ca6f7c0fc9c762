package clew.worker;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds and calls the members that tests name, in one class loader. */
final class Linker {
    private final ClassLoader loader;
    private final Joins joins;

    /** Each value is a Method, a Constructor or a MethodHandle. */
    private final Map<String, Object> callables = new HashMap<>();

    private final Map<String, StubClass> stubs = new HashMap<>();
    private final Map<String, MockClass> mocks = new HashMap<>();

    Linker(ClassLoader loader) {
        this.loader = loader;
        joins = new Joins(loader);
    }

    static boolean inJDK(Class<?> type) {
        return type.getModule().isNamed();
    }

    Class<?> type(String descriptor) throws ClassNotFoundException {
        return switch (descriptor.charAt(0)) {
            case 'Z' -> boolean.class;
            case 'B' -> byte.class;
            case 'C' -> char.class;
            case 'S' -> short.class;
            case 'I' -> int.class;
            case 'J' -> long.class;
            case 'F' -> float.class;
            case 'D' -> double.class;
            case '[' -> load(descriptor);
            default -> load(descriptor.substring(1, descriptor.length() - 1));
        };
    }

    private Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, internalName.contains(Joins.PREFIX) ? joins : loader);
    }

    Object constant(String enumType, String name) throws ReflectiveOperationException {
        Field field = type(enumType).getField(name);
        field.trySetAccessible();
        return field.get(null);
    }

    Field field(String owner, String name) throws ReflectiveOperationException {
        Class<?> named = load(owner);
        for (Class<?> c = named; c != null; c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    return field;
                }
            }
        }
        Field inherited = named.getField(name);
        inherited.trySetAccessible();
        return inherited;
    }

    /** The answered methods are given by name and descriptor. */
    StubClass stub(String owner, String superConstructor, List<String> answered) throws ReflectiveOperationException, IOException {
        Class<?> stubbed = load(owner);
        // Only a concrete class has methods that one stub overrides and another inherits.
        List<String> overridden = Modifier.isAbstract(stubbed.getModifiers()) ? List.of() : answered;
        StubClass stub = stubs.get(owner + superConstructor + overridden);
        if (stub == null) {
            stub = new StubClass(stubbed, MethodType.fromMethodDescriptorString(superConstructor, loader), overridden);
            stubs.put(owner + superConstructor + overridden, stub);
        }
        return stub;
    }

    MockClass mock(String owner) throws ReflectiveOperationException, IOException {
        if (!mocks.containsKey(owner)) {
            mocks.put(owner, new MockClass(load(owner)));
        }
        return mocks.get(owner);
    }

    /** Finds a method or constructor for {@link #call}, and initializes the class that a call would. */
    Object callable(String owner, String name, String descriptor, boolean isStatic) throws ReflectiveOperationException {
        String key = owner + '.' + name + descriptor;
        Object callable = callables.get(key);
        if (callable == null) {
            Class<?> named = load(owner);
            MethodType type = MethodType.fromMethodDescriptorString(descriptor, loader);
            Executable found = reflect(named, name, type);
            if (found != null && (isStatic || found instanceof Constructor)) {
                Class.forName(found.getDeclaringClass().getName(), true, loader);
            }
            callable = found != null ? found : lookUp(named, name, type, isStatic);
            callables.put(key, callable);
        }
        return callable;
    }

    /** Returns null where reflection cannot help. Reflection is tried first because it warms up far sooner than method handles do. */
    private static Executable reflect(Class<?> named, String name, MethodType type) {
        try {
            Executable found = name.equals("<init>")
                    ? named.getDeclaredConstructor(type.parameterArray())
                    : method(named, name, type);
            return found != null && found.trySetAccessible() ? found : null;
        } catch (NoSuchMethodException | NoClassDefFoundError e) {
            // Reflection loads the types of every member, so one missing dependency would cost all the methods.
            return null;
        }
    }

    private static Method method(Class<?> named, String name, MethodType type) {
        Method found = among(named.getMethods(), name, type);
        for (Class<?> c = named; found == null && c != null; c = c.getSuperclass()) {
            found = among(c.getDeclaredMethods(), name, type);
        }
        return found;
    }

    static Method among(Method[] methods, String name, MethodType type) {
        for (Method method : methods) {
            if (method.getName().equals(name)
                    && method.getReturnType() == type.returnType()
                    && Arrays.equals(method.getParameterTypes(), type.parameterArray())) {
                return method;
            }
        }
        return null;
    }

    private static MethodHandle lookUp(Class<?> named, String name, MethodType type, boolean isStatic)
            throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = inJDK(named)
                ? MethodHandles.publicLookup()
                : MethodHandles.privateLookupIn(named, MethodHandles.lookup());
        if (name.equals("<init>")) {
            return lookup.findConstructor(named, type).asFixedArity();
        }
        return (isStatic ? lookup.findStatic(named, name, type) : lookup.findVirtual(named, name, type)).asFixedArity();
    }

    /** Whatever the callee throws is wrapped in an InvocationTargetException. */
    static Object call(Object callable, Object receiver, Object[] args) throws ReflectiveOperationException {
        if (callable instanceof Method method) {
            return method.invoke(receiver, args);
        }
        if (callable instanceof Constructor<?> constructor) {
            return constructor.newInstance(args);
        }
        MethodHandle handle = receiver == null ? (MethodHandle) callable : ((MethodHandle) callable).bindTo(receiver);
        try {
            return handle.invokeWithArguments(args);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }
}
