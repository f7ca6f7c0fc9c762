package clew.verify;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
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
        Method method = findMain(Class.forName(main, false, Launcher.class.getClassLoader()));
        method.setAccessible(true);
        try {
            Class.forName(main);
            method.invoke(null, (Object) new String[0]);
            return new String[0];
        } catch (InvocationTargetException e) {
            return describe(e.getCause());
        } catch (Error e) {
            return describe(e);
        }
    }

    private static Method findMain(Class<?> type) throws NoSuchMethodException {
        try {
            return type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException e) {
            if (type.getSuperclass() == null) {
                throw e;
            }
            return findMain(type.getSuperclass());
        }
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
