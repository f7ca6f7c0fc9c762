package shop;

public final class Refactored {
    public static final class Range {
        private final long to;
        private final int from;

        Range(int from, long to) {
            this.to = to;
            this.from = from;
        }
    }

    private Refactored() {}

    public static int clamp(int x, int low, int high) {
        return x >= low ? Math.min(x, high) : low;
    }

    public static int twice(int x) {
        return 2 * x;
    }

    public static String greet(String name, int visits) {
        return new StringBuilder(salute(name)).append(" #").append(visits).toString();
    }

    private static String salute(String name) {
        return "Hello, " + name;
    }

    public static Range around(int x) {
        long centre = x;
        return new Range((int) (centre - 1), centre + 1);
    }

    public static void swap(int[] a, int i, int j) {
        int second = a[j];
        a[j] = a[i];
        a[i] = second;
    }

    public static Object either(Object a, Object b) {
        return a == null ? b : a;
    }

    public static void warn(String text) {
        String line = "warning: " + text;
        System.err.println(line);
    }

    public static int sum(int[] a) {
        int sum = 0;
        for (int element : a) {
            sum += element;
        }
        return sum;
    }
}
