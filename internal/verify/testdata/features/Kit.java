import java.util.*;

/** What the random methods use. */
public class Kit {
    public static final int[] NONE = {};
    static final List<String> FIXED = List.of("a", "b");
    static final int[] SHARED = {1};
    private static final int[] TABLE = {1, 2, 4, 8};
    static int setting;
    static Object escaped;
    /** Says that a claim has failed in a call from a static initializer. */
    static boolean failedEarly;

    enum Color { RED, GREEN, BLUE { } }

    record Pair(int left, String right) {}

    public record Checked(int n, String name) {
        public Checked { if (n <= 0 || "a".equals(name)) throw new IllegalArgumentException(); }
    }

    public record Careless(int n, String name) {
        public Careless { if (n <= 0 || name == "a") throw new IllegalArgumentException(); }
    }

    public static final class Leaky {
        private final int n;
        private final String name;

        public Leaky(int n, String name) {
            this.n = n;
            this.name = name;
            escaped = this;
            if (n <= 0 || "a".equals(name)) throw new IllegalArgumentException();
        }

        int n() { return n; }
        String name() { return name; }
    }

    static int table(int i) { return TABLE[i & 3]; }
    static Color color(int i) { return Color.values()[(i & 3) % 3]; }
    static Runnable lambda() { return () -> {}; }

    static RuntimeException byDivision(int zero) {
        try { return 1 / zero > 0 ? null : null; } catch (ArithmeticException e) { return e; }
    }

    static RuntimeException byIndex(int negative) {
        try { return TABLE[negative] > 0 ? null : null; } catch (ArrayIndexOutOfBoundsException e) { return e; }
    }

    static boolean installs() {
        java.net.URL.setURLStreamHandlerFactory(protocol -> null);
        return true;
    }
}
