import java.math.*;
import java.time.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

/** Numbers, boxes and dates. */
public class ExactNumbers {
    public static double[] doubles(double x, double y) {
        return new double[] {Math.sqrt(x), Math.floor(x), Math.ceil(x), Math.rint(x), Math.abs(x), Math.min(x, y), Math.max(x, y), Math.pow(x, 2), Math.round(x)};
    }
    public static double[] strictDoubles(double x, double y) {
        return new double[] {StrictMath.sqrt(x), StrictMath.floor(x), StrictMath.ceil(x), StrictMath.rint(x), StrictMath.abs(x), StrictMath.min(x, y), StrictMath.max(x, y), StrictMath.round(x)};
    }
    public static float[] floats(float x, float y) {
        return new float[] {Math.abs(x), Math.min(x, y), Math.max(x, y), Math.round(x), StrictMath.abs(x), StrictMath.min(x, y), StrictMath.max(x, y), StrictMath.round(x)};
    }
    public static int[] ints(int x, int y) { return new int[] {Math.abs(x), Math.min(x, y), Math.max(x, y), StrictMath.abs(x), StrictMath.min(x, y), StrictMath.max(x, y)}; }
    public static long[] longs(long x, long y) { return new long[] {Math.abs(x), Math.min(x, y), Math.max(x, y), StrictMath.abs(x), StrictMath.min(x, y), StrictMath.max(x, y)}; }
    public static double[] neighbours(double x, int n) { return new double[] {Math.scalb(x, n), Math.ulp(x), Math.nextUp(x), Math.signum(x), Math.getExponent(x), Math.toRadians(x)}; }
    public static long[] bits(float f, double d) { return new long[] {Float.floatToIntBits(f), Double.doubleToLongBits(d)}; }
    public static long[] rawBits(float f, double d) { return new long[] {Float.floatToRawIntBits(f), Double.doubleToRawLongBits(d)}; }
    public static double[] fromBits(int i, long l) { return new double[] {Float.intBitsToFloat(i), Double.longBitsToDouble(l)}; }

    public static Object[] boxes(boolean z, long n) { return new Object[] {z, (byte) n, (short) n, (char) n, (int) n, n, Boolean.valueOf("true"), Boolean.TRUE}; }
    public static boolean sameIntegers(int x) { return (Integer) x == (Integer) x; }
    public static boolean[] sameBoxes(long n) { return new boolean[] {(Long) n == (Long) n, (Short) (short) n == (Short) (short) n, (Character) (char) n == (Character) (char) n, (Byte) (byte) n == (Byte) (byte) n}; }
    public static boolean[] equalBoxes(int x, int y) {
        return new boolean[] {Objects.equals(x, y), Objects.deepEquals(x, y), Arrays.deepEquals(new Object[] {x}, new Object[] {y})};
    }
    public static boolean[] sameObjects(int n) {
        return new boolean[] {
            new Object() == new Object(), new ArrayList<>() == new ArrayList<>(), BigInteger.valueOf(n) == BigInteger.ONE, Duration.ofSeconds(n) == Duration.ZERO,
            java.nio.ByteBuffer.allocate(1) == java.nio.ByteBuffer.allocate(1), java.util.regex.Pattern.compile("a") == java.util.regex.Pattern.compile("a"),
            new java.util.concurrent.ConcurrentHashMap<>() == new java.util.concurrent.ConcurrentHashMap<>(),
            new java.util.concurrent.atomic.AtomicInteger() == new java.util.concurrent.atomic.AtomicInteger(),
        };
    }

    public static String[] decimal(int i, long l) { return new String[] {Integer.toString(i), Long.toString(l), Integer.valueOf(i).toString(), Long.valueOf(l).toString()}; }
    public static String[] radix(long n, int radix) { return new String[] {Integer.toString((int) n, radix), Long.toString(n, radix), Integer.toOctalString((int) n), Long.toHexString(n), Long.toUnsignedString(n)}; }
    public static String[] printed(float f, double d) { return new String[] {Float.toString(f), Double.toString(d), Float.valueOf(f).toString(), Double.valueOf(d).toString(), Double.toString(d / 3), Float.toString(f / 3)}; }
    public static int parsedInt(String s, int radix) { return radix == 0 ? Integer.parseInt(s) : Integer.parseInt(s, radix); }
    public static long parsedLong(String s, int radix) { return radix == 0 ? Long.parseLong(s) : Long.parseLong(s, radix); }
    public static double[] parsedFloating(String s) { return new double[] {Double.parseDouble(s), Float.parseFloat(s)}; }
    public static double[] reparsed(double d) { return new double[] {Double.parseDouble("" + d), Float.parseFloat("" + d)}; }
    public static double parsedWord(byte which) { return Double.parseDouble(new String[] {"NaN", "Infinity", "-Infinity", "0", "-0", "1e-320", "1.2345678901234567e300", "x"}[which & 7]); }
    public static long[] seeded(long seed) { return new long[] {new Random(seed).nextInt(7), new Random(seed).nextLong(), new SplittableRandom(seed).nextLong()}; }
    public static Object[] unused() { return new Object[] {new Random() != null, new ThreadLocal<>() != null}; }

    public static String[] bigIntegers(long a, long b) {
        BigInteger x = BigInteger.valueOf(a), y = BigInteger.valueOf(b).abs().add(BigInteger.ONE), big = x.pow(3).subtract(BigInteger.TWO);
        return new String[] {big.toString(), big.divide(y).toString(16), big.mod(y).toString(), big.gcd(y).toString(), y.sqrt().toString(), "" + big.bitLength() + big.doubleValue()};
    }
    public static String parsedBigInteger(String s) { return new BigInteger(s).negate().toString(); }
    public static String[] bigDecimals(long a, byte scale) {
        BigDecimal x = BigDecimal.valueOf(a, scale % 30), third = x.divide(BigDecimal.valueOf(3), MathContext.DECIMAL128);
        return new String[] {
            x.toString(), third.toPlainString(), x.add(BigDecimal.ONE).setScale(2, RoundingMode.HALF_UP).toString(), x.stripTrailingZeros().toString(),
            "" + x.doubleValue() + x.floatValue() + x.intValue() + x.compareTo(BigDecimal.TEN) + third.precision(),
        };
    }
    public static String fromDouble(float f) { return BigDecimal.valueOf(f).add(new BigDecimal(f)).toString(); }
    public static String parsedBigDecimal(String s) { return new BigDecimal(s).multiply(BigDecimal.ZERO).toString(); }

    public static String[] dates(int days, byte months) {
        LocalDate date = LocalDate.ofEpochDay(days).plusMonths(months);
        return new String[] {
            date.toString(), date.getDayOfWeek() + " " + date.getMonth() + date.isLeapYear() + date.lengthOfMonth() + date.get(ChronoField.DAY_OF_YEAR),
            Period.between(LocalDate.EPOCH, date).plus(Period.ZERO).toString(), "" + ChronoUnit.DAYS.between(LocalDate.EPOCH, date) + YearMonth.from(date).lengthOfMonth() + Year.isLeap(days),
        };
    }
    public static String[] times(int seconds) {
        return new String[] {
            Duration.ofSeconds(seconds).multipliedBy(3).dividedBy(2).toString(), LocalTime.NOON.plusSeconds(seconds).toString(), "" + Instant.ofEpochSecond(seconds).isAfter(Instant.EPOCH),
            LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).toString(), ZoneOffset.ofHours(seconds % 19) + " " + TimeUnit.SECONDS.toHours(seconds),
        };
    }
}
