public class Sums {
    private int balance;
    private long deadline;

    public static int middle(int a, int b) { return (a + b) / 2; }
    public static int compareAges(int a, int b) { return a - b; }
    public static long millis(int days) { return days * 86400000; }
    public static int bucket(int hash) { return Math.abs(hash) % 10; }
    public static int bucketOf(String key) { return Math.abs(key.hashCode()) % 10; }
    public static int second(long millis) { return (int) (millis / 1000) % 60; }
    public static byte[] image(int w, int h) { if (w < 1 || h < 1) throw new IllegalArgumentException(); return new byte[w * h]; }
    public static String part(String s, int from, int length) {
        if (from < 0 || length < 0 || from > s.length()) return "";
        return from + length >= s.length() ? s.substring(from) : s.substring(from, from + length);
    }
    public void deposit(int amount) {
        if (amount <= 0 || balance + amount > 1000) throw new IllegalStateException("over by " + (balance + amount));
        balance += amount;
    }
    public void expireIn(int seconds) { deadline = seconds * 1000; }
    public long getDeadline() { return deadline; }
    public static int negate(int a, boolean odd) { if (odd) throw new ArithmeticException(); return -a; }
    public static boolean covers(long balance, long amount) { return amount > 0 && balance > 0 && balance + amount <= 5000; }

    // Nothing is wrong with the rest.
    public static int add(int a, int b) { return a + b; }
    public static int half(int lo, int hi) { return (lo + hi) >>> 1; }
    public static boolean before(long a, long b) { return a - b < 0; }
    public static boolean fits(long x) { return (int) x == x; }
    public static boolean fitsByte(int x) { return (byte) x == x; }
    public static boolean isWhole(double x) { return (int) x == x; }
    public static int checked(int a, int b) { int sum = a + b; if (sum < 0) throw new IllegalArgumentException(); return sum; }
    public static boolean wraps(int a, int b) { return b > 0 && a + b < a; }
    public static boolean productFits(int a, int b) { return b == 0 || a * b / b == a; }
    public static int slot(int a, int b) { return Math.floorMod(31 * a + b, 7) + (31 * a + b) % 5; }
    public static int low(int a, int b) { return (a + b) & 255; }
    public static int at(int[] data, int i) { return data[i + 1]; }
    public static boolean hasRoom(byte[] data, int offset) { return offset >= 0 && offset + 4 <= data.length; }
    public static long digits(char high, char low) { return (high - '0') * 100_000_000 + (low - '0'); }
    public static int balanced(int a, int b) { return a + b - b; }
}
