package witness;

import static witness.Witness.fails;

import subjects.AckermannPeter;
import subjects.BitwiseManipulator;
import subjects.ConvergingPaths;
import subjects.FloatStatistics;
import subjects.IntUtils;
import subjects.TriangleClassifier;

/** Inputs for the subjects that compute with numbers. */
final class Numbers {
    private Numbers() {}

    static void run() {
        ackermannPeter();
        bitwiseManipulator();
        convergingPaths();
        floatStatistics();
        intUtils();
        triangleClassifier();
    }

    private static void ackermannPeter() {
        fails(() -> AckermannPeter.compute(-1, 0));
        fails(() -> AckermannPeter.compute(0, -1));
        AckermannPeter.compute(2, 2);
        AckermannPeter.withFuel(2, 2, (short) 100);
        AckermannPeter.withFuel(2, 2, (short) 1);
        fails(() -> AckermannPeter.withFuel(3, 20, (short) 100));
        for (byte row = 0; row < 4; row++) {
            AckermannPeter.closedForm(row, 5);
        }
        fails(() -> AckermannPeter.closedForm((byte) 3, 60));
        fails(() -> AckermannPeter.closedForm((byte) 4, 0));
        for (long value = 8188; value <= 8190; value++) {
            AckermannPeter.columnInThirdRow(value);
        }
    }

    private static void bitwiseManipulator() {
        fails(() -> BitwiseManipulator.setField(0, -1, 1, 0));
        fails(() -> BitwiseManipulator.setField(0, 0, 0, 0));
        fails(() -> BitwiseManipulator.setField(0, 1, 32, 0));
        fails(() -> BitwiseManipulator.setField(0, 0, 1, 2));
        BitwiseManipulator.setField(0, 0, 32, 7);
        for (int word : new int[] {0, -1, 0x55555555, 0x80000001, 0x01010101, 0x7ffff, 2}) {
            BitwiseManipulator.pattern(word);
        }
        BitwiseManipulator.unpack(0);
        BitwiseManipulator.unpack(0xA5C0_0000_0000_0000L);
        BitwiseManipulator.unpack(0xA5C0_0000_0000_0065L);
        BitwiseManipulator.decode((byte) 0, (byte) 0);
        BitwiseManipulator.decode((byte) 0xC0, (byte) 0);
        BitwiseManipulator.decode((byte) 0xC0, (byte) 0x80);
        BitwiseManipulator.decode((byte) 0xC3, (byte) 0xA9);
        for (short other = 0; other < 4; other++) {
            BitwiseManipulator.differInOneBit((short) 0, other);
        }
    }

    private static void convergingPaths() {
        ConvergingPaths.shippingCents(32_000, (short) 100, (byte) 0, true, 'A');
        ConvergingPaths.shippingCents(0, (short) 600, (byte) 7, false, 'G');
        ConvergingPaths.shippingCents(0, (short) 0, (byte) 11, false, 'G');
        ConvergingPaths.alarm(80, 5, 2_000, 0, 0.1);
        ConvergingPaths.alarm(0, 0, 0, 1, 0.1);
        ConvergingPaths.alarm(100, 0, 0, 0, 0.5);
        ConvergingPaths.returnsHome(new boolean[0]);
        ConvergingPaths.returnsHome(new boolean[] {true, true, true, true, true, true});
        ConvergingPaths.returnsHome(new boolean[] {true, true, true, true, true, true, false, false, false, false, false, false});
    }

    private static void floatStatistics() {
        fails(() -> FloatStatistics.mean(null));
        fails(() -> FloatStatistics.mean(new float[0]));
        fails(() -> FloatStatistics.mean(new float[] {Float.NaN}));
        fails(() -> FloatStatistics.mean(new float[] {Float.MAX_VALUE, Float.MAX_VALUE}));
        FloatStatistics.variance(new float[1]);
        FloatStatistics.inspect(new float[2]);
        FloatStatistics.inspect(new float[3]);
        FloatStatistics.inspect(new float[] {249, 250, 251});
        FloatStatistics.inspect(new float[] {200, 250, 300});
        fails(() -> FloatStatistics.sqrt(-1));
        FloatStatistics.sqrt(0);
        FloatStatistics.sqrt(2);
        FloatStatistics.sqrt(1e300);
        FloatStatistics.band(0, 0, 0);
        for (double value : new double[] {1.96, 2, -3.5, 0}) {
            FloatStatistics.band(value, 0, 1);
        }
    }

    private static void intUtils() {
        fails(() -> IntUtils.gcd(Integer.MIN_VALUE, 0));
        IntUtils.lcm(0, 1);
        IntUtils.lcm(1, 0);
        IntUtils.lcm(4, 6);
        fails(() -> IntUtils.lcm(100_000, 100_001));
        fails(() -> IntUtils.factorial(-1));
        fails(() -> IntUtils.factorial(21));
        IntUtils.factorial(3);
        for (int n : new int[] {1, 7, 9, 123_321, 123_456}) {
            IntUtils.isPrime(n);
            IntUtils.isLargePalindrome(n);
        }
        IntUtils.clampedSum(null, 0, (byte) 0);
        IntUtils.clampedSum(40_000, 0, (byte) 0);
        IntUtils.clampedSum(-40_000, 0, (byte) 0);
        for (int steps = 0; steps < 97 * 89 * 83; steps++) {
            IntUtils.gearsAlign(steps);
        }
    }

    private static void triangleClassifier() {
        for (int a = 0; a <= 5; a++) {
            for (int b = 0; b <= 5; b++) {
                for (int c = 0; c <= 5; c++) {
                    TriangleClassifier.classify(a, b, c);
                    TriangleClassifier.classify((float) a, (float) b, (float) c);
                    TriangleClassifier.classify((double) a, (double) b, (double) c);
                }
            }
        }
        TriangleClassifier.classify(1f, 1f, Float.POSITIVE_INFINITY);
    }
}
