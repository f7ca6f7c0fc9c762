package clew.check;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Calls JUnit and Mockito by name. They are the project's, so this program cannot be compiled against them. */
final class Reflect {
    private Reflect() {}

    /** What a listener does for each call of one of its interface's methods. */
    interface Listener {
        void called(String method, Object[] args) throws ReflectiveOperationException;
    }

    /** Calls the public method that takes the arguments. The target is the class for a static one. */
    static Object call(Object target, String name, Object... args) throws ReflectiveOperationException {
        for (Method method : (target instanceof Class<?> type ? type : target.getClass()).getMethods()) {
            if (method.getName().equals(name) && takes(method.getParameterTypes(), args)) {
                method.trySetAccessible();
                return method.invoke(target, args);
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static boolean takes(Class<?>[] parameters, Object[] args) {
        boolean takes = parameters.length == args.length;
        for (int i = 0; takes && i < args.length; i++) {
            takes = MethodType.methodType(parameters[i]).wrap().returnType().isInstance(args[i]);
        }
        return takes;
    }

    /** Returns an array of one element, for a method with a variable number of arguments. */
    static Object arrayOf(Class<?> type, Object element) {
        Object array = Array.newInstance(type, 1);
        Array.set(array, 0, element);
        return array;
    }

    /** Implements an interface whose methods return nothing. */
    static Object listen(Class<?> type, Listener listener) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new InvocationHandler() {
            @Override
            public Object invoke(Object proxy, Method method, Object[] args) throws ReflectiveOperationException {
                if (method.getDeclaringClass() == Object.class) {
                    return method.invoke(this, args);
                }
                listener.called(method.getName(), args);
                return null;
            }
        });
    }

    static Throwable unwrap(Throwable thrown) {
        return thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    }
}
