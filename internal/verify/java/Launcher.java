package clew.verify;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a program's main method inside a test, so that the guard watches it. */
public final class Launcher {
    private Launcher() {}

    /**
     * Each property is a name and a value, joined by "=". The result is empty if main returns. Otherwise it is the class,
     * the file and the line that made the exception, then the exception's class and its superclasses.
     */
    public static String[] run(String main, String[] properties) throws ReflectiveOperationException {
        for (String property : properties) {
            String[] parts = property.split("=", 2);
            System.setProperty(parts[0], parts[1]);
        }
        Class<?> type = Class.forName(main, false, Launcher.class.getClassLoader());
        Method method = findMain(type, String[].class);
        if (method == null) {
            method = findMain(type);
        }
        method.setAccessible(true);
        try {
            Class.forName(main);
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            method.invoke(receiver, method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
            return new String[0];
        } catch (InvocationTargetException e) {
            return describe(e.getCause());
        } catch (Error e) {
            return describe(e);
        }
    }

    /** Returns the main method with these parameters that a class declares or inherits, or null (JLS 12.1.4). */
    private static Method findMain(Class<?> type, Class<?>... parameters) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        methods.addAll(List.of(type.getMethods()));
        for (Method method : methods) {
            if (method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters)
                    && method.getReturnType() == void.class && !Modifier.isPrivate(method.getModifiers())) {
                return method;
            }
        }
        return null;
    }

    private static String[] describe(Throwable thrown) {
        List<String> parts = new ArrayList<>(List.of("", "", "0"));
        Throwable source = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null ? thrown.getCause() : thrown;
        for (StackTraceElement frame : source.getStackTrace()) {
            if (frame.getModuleName() == null) {
                parts.set(0, frame.getClassName().replace('.', '/'));
                parts.set(1, frame.getFileName() == null ? "" : frame.getFileName());
                parts.set(2, Integer.toString(Math.max(0, frame.getLineNumber())));
                break;
            }
        }
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            parts.add(type.getName().replace('.', '/'));
        }
        return parts.toArray(new String[0]);
    }
}
