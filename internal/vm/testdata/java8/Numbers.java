/** Arithmetic, conversions and comparisons on every primitive type. */
public class Numbers {
    public static int[] ints(int a, int b) {
        return new int[] {a + b, a - b, a * b, -a, a << b, a >> b, a >>> b, a & b, a | b, a ^ b, ~a, a * 1000 + 100000};
    }
    public static long[] longs(long a, long b, int n) {
        return new long[] {a + b, a - b, a * b, -a, a << n, a >> n, a >>> n, a & b, a | b, a ^ b, a + 1L, 0L, a << b};
    }
    public static float[] floats(float a, float b) { return new float[] {a + b, a - b, a * b, a / b, a % b, -a, a * 0f, a + 1f, a / 2f}; }
    public static double[] doubles(double a, double b) { return new double[] {a + b, a - b, a * b, a / b, a % b, -a, a * 0d, a + 1d, a * b + a}; }
    public static int[] divideInts(int a, int b) { return new int[] {a / b, a % b, Integer.MIN_VALUE / b, Integer.MIN_VALUE % b}; }
    public static long[] divideLongs(long a, long b) { return new long[] {a % b, a / b, Long.MIN_VALUE / b, Long.MIN_VALUE % b}; }
    public static long[] toIntegers(int i, long l, float f, double d) {
        return new long[] {i, (byte) i, (char) i, (short) i, (int) l, (int) f, (long) f, (int) d, (long) d, (char) d, (byte) f, (long) (d * 1e18)};
    }
    public static float[] toFloats(int i, long l, double d) { return new float[] {i, l, (float) d, (l << 40) + (1L << 36) + 1, (float) (d * 1e-40)}; }
    public static double[] toDoubles(int i, long l, float f) { return new double[] {i, l, f, l * 0x123456789abcdL}; }
    public static int narrow(byte b, short s, char c, boolean z) {
        b += (byte) s;
        s *= (short) c;
        c -= (char) b;
        b >>>= 1;
        c++;
        return z ^ b > 0 ? b + s : c;
    }
    public static boolean[] compareInts(int a, int b) {
        return new boolean[] {a < b, a <= b, a > b, a >= b, a == b, a != b, a < 0, a <= 0, a > 0, a >= 0, a == 0, a != 0};
    }
    public static boolean[] compareLongs(long a, long b) { return new boolean[] {a < b, a <= b, a > b, a >= b, a == b, a != b}; }
    public static boolean[] compareFloats(float a, float b) { return new boolean[] {a < b, a <= b, a > b, a >= b, a == b, a != b, !(a < b), !(a >= b)}; }
    public static boolean[] compareDoubles(double a, double b) { return new boolean[] {a < b, a <= b, a > b, a >= b, a == b, a != b, !(a > b), !(a <= b)}; }
    public static int order(int a, int b) {
        int c = a++ + a-- * (a = b) - (b += a) + ++b;
        return c + (a > b ? a : b--) * b;
    }
    public static int switches(int a, char c) {
        int r = 0;
        switch (a) {
            case -1: r += 3; break;
            case 0: case 1: case 3: r += 5; break;
            case 2: return c;
            default: r = a;
        }
        switch (c * a) {
            case Integer.MIN_VALUE: case 97: return r + 1;
            case 0: case Integer.MAX_VALUE: return r + 2;
            default: return r;
        }
    }

    public static long[] mathOnIntegers(int a, int b, long l) {
        return new long[] {Math.abs(a), Math.abs(l), Math.min(a, b), Math.max(l, b), Math.floorMod(a, b), Math.floorDiv(l, (long) b)};
    }
    public static long exact(int a, int b, long l) { return Math.addExact(a, b) + Math.multiplyExact(l, (long) a) + Math.toIntExact(l) + Math.negateExact(b); }
    public static double[] mathOnDoubles(double a, double b) {
        return new double[] {Math.abs(a), Math.min(a, b), Math.max(a, b), Math.sqrt(a), Math.floor(a), Math.ceil(a), Math.rint(a), Math.signum(a), Math.ulp(a)};
    }
    public static float[] mathOnFloats(float a, float b) { return new float[] {Math.abs(a), Math.min(a, b), Math.max(a, b), Math.signum(a), Math.nextUp(a)}; }
    public static long[] round(double d, float f) { return new long[] {Math.round(d), Math.round(f), Math.round(d / 2), Math.round(f / 2)}; }
    public static double pow(double a, double b) { return Math.pow(a, b); }
    public static double square(double a) { return Math.pow(a, 2); }
    public static double transcendental(int which, double a, double b) {
        switch (which & 15) {
            case 0: return Math.sin(a);
            case 1: return Math.cos(a);
            case 2: return Math.tan(a);
            case 3: return Math.exp(a);
            case 4: return Math.log(a);
            case 5: return Math.log10(a);
            case 6: return Math.cbrt(a);
            case 7: return Math.hypot(a, b);
            case 8: return Math.atan2(a, b);
            case 9: return Math.asin(a);
            case 10: return Math.acos(a);
            case 11: return Math.sinh(a);
            case 12: return Math.cosh(a);
            case 13: return Math.log1p(a);
            case 14: return Math.expm1(a);
            default: return Math.tanh(a);
        }
    }
    public static long[] bits(int i, long l, float f, double d) {
        return new long[] {
            Integer.bitCount(i), Integer.numberOfLeadingZeros(i), Long.numberOfTrailingZeros(l), Long.reverse(l), Integer.rotateLeft(i, 7),
            Float.floatToIntBits(f), Double.doubleToLongBits(d), Double.compare(d, f), Float.floatToIntBits(Float.intBitsToFloat(i)),
        };
    }
}
