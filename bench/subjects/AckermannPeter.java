package subjects;

import java.util.ArrayDeque;
import java.util.Deque;

/** The Ackermann-Peter function. Most arguments overflow the stack or run for longer than anyone can wait. */
public class AckermannPeter {
    public static long compute(long m, long n) {
        if (m < 0 || n < 0) {
            throw new IllegalArgumentException("negative argument");
        }
        if (m == 0) {
            return n + 1;
        }
        if (n == 0) {
            return compute(m - 1, 1);
        }
        return compute(m - 1, compute(m, n - 1));
    }

    /** Uses a stack of its own, and gives up with -1 after the given number of steps. */
    public static int withFuel(int m, int n, short fuel) {
        Deque<Integer> pending = new ArrayDeque<>();
        pending.push(m);
        for (int steps = 0; !pending.isEmpty(); steps++) {
            if (steps >= fuel) {
                return -1;
            }
            if (pending.size() > 12) {
                throw new IllegalStateException("too deep after " + steps + " steps");
            }
            int top = pending.pop();
            if (top <= 0) {
                n++;
            } else if (n <= 0) {
                pending.push(top - 1);
                n = 1;
            } else {
                pending.push(top - 1);
                pending.push(top);
                n--;
            }
        }
        return n;
    }

    /** The first four rows have closed forms. */
    public static long closedForm(byte m, int n) {
        switch (m) {
            case 0:
                return n + 1L;
            case 1:
                return n + 2L;
            case 2:
                return 2L * n + 3;
            case 3:
                if (n > 59) {
                    throw new ArithmeticException("overflow");
                }
                return (1L << (n + 3)) - 3;
            default:
                throw new UnsupportedOperationException("row " + m);
        }
    }

    /** Returns the n of at least 10 for which A(3, n) is the value, or -1. */
    public static int columnInThirdRow(long value) {
        long power = value + 3;
        if (value < 8189 || (power & (power - 1)) != 0) {
            return -1;
        }
        return Long.numberOfTrailingZeros(power) - 3;
    }
}
