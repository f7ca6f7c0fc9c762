package awkward;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;

/** Overloads, results and names that are easy to print wrongly. */
public class Calls extends Base {
    public enum Color { RED, DARK_GREEN { } }

    private enum Secret { ONE }

    private static class Quiet extends IOException {
        private static final long serialVersionUID = 1;
    }

    public static class Int {}

    public static class Java {}

    public static final Calls SHARED = new Calls();

    public long limit;

    public Calls() {}

    public Calls(String name) throws IOException {}

    public Calls(char[] name) throws TimeoutException {}

    public static int over(Object o) { return 1; }
    public static int over(CharSequence o) { return 2; }
    public static int over(String o) { return 3; }
    public static int over(Number o) { return 4; }
    public static int over(Integer o) { return 5; }
    public static int over(int o) { return 6; }
    public static int over(long o) { return 7; }
    public static int over(short o) { return 8; }
    public static int over(char o) { return 9; }
    public static int over(float o) { return 10; }
    public static int over(Object[] o) { return 11; }
    public static int over(int... o) { return 12; }
    public static int over(Object a, String b) { return 13; }
    public static int over(String a, Object b) { return 14; }
    public static int over(Object a, Object b) { return 15; }

    public static String join(byte b, Object... rest) { return b + ":" + (rest == null ? -1 : rest.length); }
    public static int sum(int... values) { return Arrays.stream(values).sum(); }

    public static Object echo(Object o) { return o; }
    public static Number echoNumber(Number n) { return n; }
    public static Boolean echoBox(Boolean v) { return v; }
    public static Byte echoBox(Byte v) { return v; }
    public static Character echoBox(Character v) { return v; }
    public static Short echoBox(Short v) { return v; }
    public static Integer echoBox(Integer v) { return v; }
    public static Long echoBox(Long v) { return v; }
    public static Float echoBox(Float v) { return v; }
    public static Double echoBox(Double v) { return v; }
    public static boolean echoPlain(boolean v) { return v; }
    public static byte echoPlain(byte v) { return v; }
    public static char echoPlain(char v) { return v; }
    public static short echoPlain(short v) { return v; }
    public static long echoPlain(long v) { return v; }
    public static float echoPlain(float v) { return v; }
    public static double echoPlain(double v) { return v; }
    public static double[] echoPlain(double[] v) { return v; }
    public static float[][] echoPlain(float[][] v) { return v; }
    public static boolean[] echoPlain(boolean[] v) { return v; }
    public static Byte[] echoPlain(Byte[] v) { return v; }
    public static Color echoPlain(Color v) { return v; }
    public static String echoPlain(String v) { return v; }

    public static void sort(int[] values) { Arrays.sort(values); }
    public static int clear(Object[] a, double[] b) { Arrays.fill(a, null); Arrays.fill(b, -0.0); return a.length; }

    public static Secret secret() { return Secret.ONE; }
    public static Secret[] secrets() { return new Secret[] {Secret.ONE, null}; }
    public static Object mixed() { return new Object[] {new Quiet[0], new Object(), new int[] {1}, 0.5}; }
    public static Runnable lambda() { return () -> {}; }
    public static void quiet(boolean fail) throws Quiet { if (fail) { throw new Quiet(); } }

    public static int clash(awkward.other.List a, java.util.ArrayList<?> b, awkward.other.ArrayList c) { return 0; }
    public static int clash(Int a, Java b, awkward.other.Integer c, java.util.Date d, awkward.other.Date e) { return 1; }

    public long größe(int[] awkward, int[] java, int[] org) { return limit; }
}

abstract class Base {
    public static int inherited(int x) { return x; }

    public int base() { return 1; }

    protected int guarded() { return 2; }
}
