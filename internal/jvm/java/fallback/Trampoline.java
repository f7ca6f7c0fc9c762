package clew.worker;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;

/**
 * Calls a method from a class loader that can see the subject's classes. Deserialization finds
 * classes through the nearest loader on the stack, which would otherwise be the worker's.
 */
public final class Trampoline implements InvocationHandler {
    public Trampoline() {}

    @Override
    public Object invoke(Object receiver, Method method, Object[] args) throws ReflectiveOperationException {
        return method.invoke(receiver, args);
    }
}
