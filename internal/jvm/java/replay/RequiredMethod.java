package clew.worker;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A method that the source of a subclass must declare. It may override declarations with several
 * descriptors, for which javac would write bridges.
 */
final class RequiredMethod {
    final List<Method> declarations = new ArrayList<>();

    /** The parameters that the source would declare, to which a bridge casts its arguments. */
    final Class<?>[] parameters;

    private RequiredMethod(Class<?>[] parameters) {
        this.parameters = parameters;
    }

    /** Lists the methods that an interface or abstract class leaves to its subclasses, and some others by name and descriptor. */
    static List<RequiredMethod> of(Class<?> type, List<String> others) {
        Map<Class<?>, Map<Type, Class<?>>> ancestors = new LinkedHashMap<>();
        collectSupertypes(type, new HashMap<>(), false, ancestors);
        ancestors.putIfAbsent(Object.class, Map.of());

        List<RequiredMethod> all = new ArrayList<>();
        Map<String, RequiredMethod> bySignature = new HashMap<>();
        for (Map.Entry<Class<?>, Map<Type, Class<?>>> ancestor : ancestors.entrySet()) {
            for (Method method : ancestor.getKey().getDeclaredMethods()) {
                if ((method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) != 0 || method.isSynthetic()) {
                    continue;
                }
                Type[] generic = method.getGenericParameterTypes();
                Class<?>[] parameters = new Class<?>[generic.length];
                for (int i = 0; i < generic.length; i++) {
                    parameters[i] = erase(generic[i], ancestor.getValue());
                }
                String inherited = method.getName() + Arrays.toString(parameters);
                String declared = method.getName() + Arrays.toString(method.getParameterTypes());
                RequiredMethod required = bySignature.getOrDefault(inherited, bySignature.get(declared));
                if (required == null) {
                    required = new RequiredMethod(parameters);
                    all.add(required);
                }
                required.declarations.add(method);
                bySignature.putIfAbsent(inherited, required);
                bySignature.putIfAbsent(declared, required);
            }
        }
        List<RequiredMethod> unimplemented = new ArrayList<>();
        for (RequiredMethod required : all) {
            Method nearest = required.declarations.get(0);
            MethodType methodType = MethodType.methodType(nearest.getReturnType(), nearest.getParameterTypes());
            if (required.isUnimplemented() || others.contains(nearest.getName() + methodType.toMethodDescriptorString())) {
                unimplemented.add(required);
            }
        }
        return unimplemented;
    }

    /** Lists a type and its supertypes, superclasses first. */
    static Set<Class<?>> supertypes(Class<?> type) {
        Map<Class<?>, Map<Type, Class<?>>> ancestors = new LinkedHashMap<>();
        collectSupertypes(type, new HashMap<>(), false, ancestors);
        return ancestors.keySet();
    }

    /** Records each supertype, superclasses first, with the erasures of its type arguments. */
    private static void collectSupertypes(
            Class<?> type, Map<Type, Class<?>> arguments, boolean raw, Map<Class<?>, Map<Type, Class<?>>> ancestors) {
        if (ancestors.putIfAbsent(type, arguments) != null) {
            return;
        }
        List<Type> supertypes = new ArrayList<>(Arrays.asList(type.getGenericInterfaces()));
        if (type.getSuperclass() != null) {
            supertypes.add(0, type.getGenericSuperclass());
        }
        for (Type supertype : supertypes) {
            Map<Type, Class<?>> passed = new HashMap<>();
            for (Type t = supertype; !raw && t instanceof ParameterizedType given; t = given.getOwnerType()) {
                Type[] variables = erase(given, arguments).getTypeParameters();
                for (int i = 0; i < variables.length; i++) {
                    passed.put(variables[i], erase(given.getActualTypeArguments()[i], arguments));
                }
            }
            Class<?> erased = erase(supertype, arguments);
            collectSupertypes(erased, passed, raw || passed.isEmpty() && erased.getTypeParameters().length > 0, ancestors);
        }
    }

    private static Class<?> erase(Type type, Map<Type, Class<?>> arguments) {
        if (type instanceof ParameterizedType parameterized) {
            return (Class<?>) parameterized.getRawType();
        }
        if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType(), arguments).arrayType();
        }
        if (type instanceof TypeVariable<?> variable) {
            return arguments.containsKey(variable) ? arguments.get(variable) : erase(variable.getBounds()[0], arguments);
        }
        return type instanceof Class<?> plain ? plain : Object.class;
    }

    /** The nearest class decides, and failing that the most specific interfaces (JLS 8.4.8). */
    private boolean isUnimplemented() {
        boolean unimplemented = false;
        for (Method method : declarations) {
            Class<?> owner = method.getDeclaringClass();
            // Object's protected clone() does not implement an interface's.
            if (!owner.isInterface() && (owner != Object.class || Modifier.isPublic(method.getModifiers()))) {
                return Modifier.isAbstract(method.getModifiers());
            }
            unimplemented |= Modifier.isAbstract(method.getModifiers()) && !isOverridden(owner);
        }
        return unimplemented;
    }

    private boolean isOverridden(Class<?> owner) {
        for (Method method : declarations) {
            if (method.getDeclaringClass() != owner && owner.isAssignableFrom(method.getDeclaringClass())) {
                return true;
            }
        }
        return false;
    }
}
