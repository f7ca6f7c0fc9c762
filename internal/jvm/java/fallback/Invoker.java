package clew.worker;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Calls any method as an instruction of the interpreted code would: whatever its access, and from the right class. */
final class Invoker {
    private final ClassLoader loader;
    private final InvocationHandler trampoline;
    private final Map<String, Target> targets = new HashMap<>();

    Invoker(ClassLoader loader) throws ReflectiveOperationException {
        this.loader = loader;
        URL[] worker = {Invoker.class.getProtectionDomain().getCodeSource().getLocation()};
        Class<?> copy = Class.forName(Trampoline.class.getName(), true, new URLClassLoader(worker, loader));
        trampoline = (InvocationHandler) copy.getConstructor().newInstance();
    }

    /** A method or constructor that is ready to be called. */
    final class Target {
        /** The type of each argument, the receiver included. */
        Class<?>[] parameters;

        private Executable executable;
        private boolean hasReceiver;
        private Class<?> caller;
        private MethodHandle handle;

        /** Whatever the callee throws is wrapped in an InvocationTargetException. */
        Object call(Object[] args) throws Throwable {
            if (handle == null) {
                return hasReceiver
                        ? trampoline.invoke(args[0], (Method) executable, Arrays.copyOfRange(args, 1, args.length))
                        : Linker.call(executable, null, args);
            }
            AccessibleObject opened = nestMember(args);
            try {
                if (opened != null) {
                    Layout.setAccessible(opened, true);
                }
                return handle.invokeWithArguments(args);
            } catch (Throwable thrown) {
                throw new InvocationTargetException(thrown);
            } finally {
                if (opened != null) {
                    Layout.setAccessible(opened, false);
                }
            }
        }

        /**
         * Returns the Field, Method or Constructor that this reflective call uses, if the caller's nest declares it. It must be
         * opened for the call: a method handle calls from a hidden class, which cannot reach the private members of that nest.
         */
        private AccessibleObject nestMember(Object[] args) {
            if (caller == null || !hasReceiver || executable.getName().endsWith("Accessible")
                    || !(args[0] instanceof AccessibleObject member) || Layout.isAccessible(member)) {
                return null;
            }
            int modifiers = ((Member) member).getModifiers();
            boolean setsFinal = member instanceof Field && Modifier.isFinal(modifiers) && executable.getName().startsWith("set");
            return !setsFinal && ((Member) member).getDeclaringClass().isNestmateOf(caller) ? member : null;
        }
    }

    /** The caller is null unless the method is caller-sensitive. An exact call ignores overrides. */
    Target link(Class<?> owner, String name, String descriptor, Class<?> caller, boolean exact)
            throws ReflectiveOperationException {
        String key = owner.getName() + '.' + name + descriptor + (caller == null ? "" : caller.getName()) + exact;
        Target target = targets.get(key);
        if (target != null) {
            return target;
        }
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, loader);
        target = new Target();
        target.caller = caller;
        target.executable = Layout.setAccessible(find(owner, name, type), true);
        target.hasReceiver = target.executable instanceof Method && !Modifier.isStatic(target.executable.getModifiers());
        target.parameters = (target.hasReceiver ? type.insertParameterTypes(0, owner) : type).parameterArray();
        // Reflection serves the rest, because it warms up far sooner than method handles do.
        if (exact) {
            target.handle = lookupIn(owner).findSpecial(owner, name, type, owner).asFixedArity();
        } else if (caller != null && target.executable instanceof Method method) {
            target.handle = lookupIn(caller).unreflect(method).asFixedArity();
        }
        targets.put(key, target);
        return target;
    }

    private static Executable find(Class<?> owner, String name, MethodType type) throws NoSuchMethodException {
        if (name.equals("<init>")) {
            return owner.getDeclaredConstructor(type.parameterArray());
        }
        Method method = Linker.among(owner.getDeclaredMethods(), name, type);
        if (method == null) {
            throw new NoSuchMethodException(name);
        }
        return method;
    }

    private static MethodHandles.Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
        if (Linker.inJDK(type)) {
            MethodHandles.lookup(); // This initializes the class.
            return (MethodHandles.Lookup) Layout.staticValue(MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP"));
        }
        Constructor<MethodHandles.Lookup> original = MethodHandles.Lookup.class.getDeclaredConstructor(Class.class);
        return Layout.setAccessible(original, true).newInstance(type);
    }
}
