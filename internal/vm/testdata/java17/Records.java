/** Records, and the statements that came with them. */
public class Records {
    record Point(int x, long y) {
        Point {
            if (x == 3) throw new IllegalArgumentException();
        }
    }
    record All(boolean z, byte b, char c, short s, float f, double d, String text, Point point) {}
    record Empty() {}
    interface Secret { private int value() { return 4; } default int reveal() { return value(); } }

    public static boolean equal(int a, int b, long y) { return new Point(a, y).equals(new Point(b, y)); }
    public static boolean equalFloats(float a, float b, String s) {
        return new All(true, (byte) 1, 'c', (short) 2, a, a, s, null).equals(new All(true, (byte) 1, 'c', (short) 2, b, b, "", null));
    }
    public static int hash(All all) { return all.hashCode() + new Empty().hashCode(); }
    public static String print(All all) { return all + " " + new Empty(); }
    public static int expressions(String s, int n) {
        Object o = n > 2 ? s : new Point(n, 1);
        return o instanceof Point p ? p.x() : switch ((String) o) {
            case "a", "b" -> new Secret() {}.reveal();
            default -> {
                try {
                    yield 9 / (n - 4);
                } catch (ArithmeticException e) {
                    yield -1;
                }
            }
        };
    }
    public static String strip(String s, int n) { return s.isBlank() ? "%s!".formatted(s) : s.strip().repeat(n % 3); }
}
