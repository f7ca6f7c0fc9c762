import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.*;
import java.util.function.*;
import java.util.logging.*;

/** Classes, exceptions and output. */
public class ExactObjects {
    private static final Logger LOG = Logger.getLogger("exact");

    private record Point(int x, double y, String name) {}
    private enum Turn { LEFT { }, RIGHT }
    private static final class Mute { @Override public String toString() { return null; } }

    private static Class<?> type(int which) {
        class Local {}
        Runnable lambda = () -> {};
        Class<?>[] types = {
            int.class, void.class, int[][].class, Local.class, Local[].class, new Object() {}.getClass(), Map.Entry.class, Object.class, Point.class, Turn.class,
            Turn.LEFT.getClass(), lambda.getClass(), String.class, Deprecated.class, Mute[].class, ExactObjects.class,
        };
        return types[which & 15];
    }
    public static Object[] names(int a, int b) {
        Class<?> c = type(a + b);
        return new Object[] {c.getName(), c.getSimpleName(), c.getCanonicalName(), c.getPackageName(), c.getTypeName(), c.toString(), c.getModifiers()};
    }
    public static String kinds(int a, int b) {
        Class<?> c = type(a + b);
        return "" + c.isArray() + c.isPrimitive() + c.isInterface() + c.isRecord() + c.isEnum() + c.isMemberClass() + c.isLocalClass() + c.isAnonymousClass() + c.isSynthetic();
    }
    public static String relatives(int a, int b) {
        Class<?> c = type(a + b);
        return "" + c.getSuperclass() + Arrays.toString(c.getInterfaces()) + c.getDeclaringClass() + c.getComponentType() + Arrays.toString(c.getEnumConstants())
            + c.isAssignableFrom(type(b)) + c.isInstance("s") + c.isInstance(null);
    }
    public static boolean asserts() { return ExactObjects.class.desiredAssertionStatus(); }
    public static Object newArray(int which, byte length) { return Array.getLength(Array.newInstance(type(which), length)); }
    public static Object element(byte i, int value) {
        long[] cells = new long[3];
        Array.set(cells, i, value);
        return Array.get(cells, 1);
    }

    public static Object[] records(int x, double y, String name) {
        Point p = new Point(x, y, name);
        return new Object[] {p.equals(new Point(x, 0.0, name)), p.hashCode(), p.toString()};
    }
    public static int lambdas(int a, int b) {
        IntUnaryOperator plain = v -> v + a, serial = (IntUnaryOperator & Serializable) v -> v * a;
        return plain.andThen(serial).applyAsInt(b);
    }

    private static int provoke(int which) {
        return switch (which & 7) {
            case 0 -> 1 / (which & 7);
            case 1 -> (new int[0])[which];
            case 2 -> ((int[]) null).length;
            case 3 -> (Integer) (Object) "s";
            case 4 -> new int[~(which & 7)].length;
            case 5 -> Objects.requireNonNull((String) null).length();
            case 6 -> Objects.checkIndex(which, 0);
            default -> Integer.parseInt("x");
        };
    }
    public static String message(int a, int b) {
        try {
            return "" + provoke(a + b);
        } catch (RuntimeException e) {
            return e.getMessage();
        }
    }
    public static String explicitNull(String message) { return new NullPointerException(message).getMessage(); }
    public static String noMessage() { return new NullPointerException().getMessage(); }
    public static boolean wrapped(int a, int b) {
        try {
            return provoke(a + b) > 0;
        } catch (RuntimeException e) {
            return new IllegalStateException(e).getCause() == e && e.getCause() == null;
        }
    }
    public static int suppressed(String message) {
        Exception e = new Exception(message);
        e.printStackTrace();
        e.addSuppressed(new Error());
        return e.getSuppressed().length + new Error().getSuppressed().length;
    }

    public static void printed(long n, String s) {
        System.out.print(n > 0); System.out.print((char) n); System.out.print((int) n); System.out.print(n); System.out.print((float) n); System.out.print((double) n);
        System.out.println(n > 0); System.out.println((char) n); System.out.println((int) n); System.out.println(n); System.out.println((float) n); System.out.println((double) n);
        System.err.print(s); System.err.println(s); System.err.print((Object) s); System.err.println((Object) s); System.err.println();
        char[] chars = s == null ? null : s.toCharArray();
        System.out.print(chars); System.out.println(chars);
        System.out.append('c').write((int) n);
        System.out.flush();
    }
    public static void printedNull(boolean line) { if (line) System.out.println(new Mute()); else System.out.print(new Mute()); }
    public static void printedFormat(int n, byte form) { System.out.printf(new String[] {"%d%n", "%s %s", "%f", "%x"}[form & 3], n).format("%5s", n); }
    public static String logged(String s) {
        LOG.fine(s);
        LOG.log(Level.FINE, s, s);
        Logger.getGlobal().log(Level.FINEST, s, new Error());
        return LOG.getName();
    }
}
