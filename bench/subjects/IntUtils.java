package subjects;

/** Elementary number theory. */
public class IntUtils {
    public static int gcd(int a, int b) {
        while (b != 0) {
            int remainder = a % b;
            a = b;
            b = remainder;
        }
        if (a == Integer.MIN_VALUE) {
            throw new ArithmeticException("overflow");
        }
        return Math.abs(a);
    }

    public static int lcm(int a, int b) {
        if (a == 0 || b == 0) {
            return 0;
        }
        long multiple = Math.abs((long) a / gcd(a, b) * b);
        if (multiple > Integer.MAX_VALUE) {
            throw new ArithmeticException("overflow");
        }
        return (int) multiple;
    }

    public static long factorial(int n) {
        if (n < 0 || n > 20) {
            throw new IllegalArgumentException(n + "! is not a long");
        }
        return n < 2 ? 1 : n * factorial(n - 1);
    }

    public static boolean isPrime(int n) {
        if (n < 2) {
            return false;
        }
        for (int divisor = 2; divisor <= n / divisor; divisor++) {
            if (n % divisor == 0) {
                return false;
            }
        }
        return true;
    }

    public static boolean isLargePalindrome(int n) {
        long reversed = 0;
        for (int rest = n; rest > 0; rest /= 10) {
            reversed = reversed * 10 + rest % 10;
        }
        return n > 100_000 && reversed == n;
    }

    /** Reads a missing value as the default, and keeps the result within a short. */
    public static short clampedSum(Integer value, int fallback, byte offset) {
        long sum = (long) (value == null ? fallback : value) + offset;
        if (sum > Short.MAX_VALUE) {
            return Short.MAX_VALUE;
        }
        return sum < Short.MIN_VALUE ? Short.MIN_VALUE : (short) sum;
    }

    /** Tells whether three gears of 97, 89 and 83 teeth stand at their marks after so many steps. */
    public static boolean gearsAlign(int steps) {
        return steps % 97 == 13 && steps % 89 == 55 && steps % 83 == 34;
    }
}
