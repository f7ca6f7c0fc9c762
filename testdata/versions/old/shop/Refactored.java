package shop;

public final class Refactored {
    public static final class Range {
        private final int low;
        private final long high;

        Range(int low, long high) {
            this.low = low;
            this.high = high;
        }
    }

    private Refactored() {}

    public static int clamp(int x, int low, int high) {
        if (x < low) {
            return low;
        }
        if (x > high) {
            return high;
        }
        return x;
    }

    public static int twice(int x) {
        return x + x;
    }

    public static String greet(String name, int visits) {
        return "Hello, " + name + " #" + visits;
    }

    public static Range around(int x) {
        return new Range(x - 1, x + 1L);
    }

    public static void swap(int[] a, int i, int j) {
        int first = a[i];
        a[i] = a[j];
        a[j] = first;
    }

    public static Object either(Object a, Object b) {
        return a != null ? a : b;
    }

    public static void warn(String text) {
        System.err.println("warning: " + text);
    }

    public static int sum(int[] a) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i];
        }
        return sum;
    }
}
