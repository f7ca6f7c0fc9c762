package subjects;

/** Statistics and elementary functions on floating-point numbers. */
public class FloatStatistics {
    public static float mean(float[] samples) {
        if (samples == null || samples.length == 0) {
            throw new IllegalArgumentException("no samples");
        }
        float sum = 0;
        for (float sample : samples) {
            if (Float.isNaN(sample)) {
                throw new IllegalArgumentException("not a number");
            }
            sum += sample;
        }
        if (Float.isInfinite(sum)) {
            throw new ArithmeticException("overflow");
        }
        return sum / samples.length;
    }

    public static double variance(float[] samples) {
        double mean = mean(samples);
        double squares = 0;
        for (float sample : samples) {
            squares += (sample - mean) * (sample - mean);
        }
        return samples.length == 1 ? 0 : squares / (samples.length - 1);
    }

    /** Judges a batch of parts that should measure 250 mm. */
    public static String inspect(float[] lengths) {
        if (lengths.length < 3) {
            return "too few";
        }
        if (Math.abs(mean(lengths) - 250f) > 0.5f) {
            return "off target";
        }
        return variance(lengths) < 4 ? "good" : "erratic";
    }

    /** Newton's method. It returns NaN if 40 rounds are not enough. */
    public static double sqrt(double x) {
        if (x < 0) {
            throw new IllegalArgumentException("negative");
        }
        if (x == 0) {
            return x;
        }
        double guess = x;
        for (int round = 0; round < 40; round++) {
            double next = (guess + x / guess) / 2;
            if (Math.abs(next - guess) <= 1e-12 * next) {
                return next;
            }
            guess = next;
        }
        return Double.NaN;
    }

    /** Names the place of a value in a normal distribution. */
    public static String band(double value, double mean, double deviation) {
        if (!(deviation > 0)) {
            return "undefined";
        }
        double z = (value - mean) / deviation;
        if (z > 1.95 && z < 1.97) {
            return "borderline";
        }
        if (z == -3.5) {
            return "cut-off";
        }
        return Math.abs(z) < 1.96 ? "usual" : "unusual";
    }
}
