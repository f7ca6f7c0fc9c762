package subjects;

/** Classifies triangles by their sides, in three number types. */
public class TriangleClassifier {
    public enum Kind { INVALID, FLAT, EQUILATERAL, ISOSCELES, RIGHT, ACUTE, OBTUSE, SCALENE }

    public static Kind classify(int a, int b, int c) {
        if (a <= 0 || b <= 0 || c <= 0) {
            return Kind.INVALID;
        }
        if ((long) a + b <= c || (long) a + c <= b || (long) b + c <= a) {
            return Kind.INVALID;
        }
        if (a == b && b == c) {
            return Kind.EQUILATERAL;
        }
        if (a == b || b == c || a == c) {
            return Kind.ISOSCELES;
        }
        return (long) a * a + (long) b * b == (long) c * c ? Kind.RIGHT : Kind.SCALENE;
    }

    public static Kind classify(float a, float b, float c) {
        float longest = Math.max(a, Math.max(b, c));
        float shortest = Math.min(a, Math.min(b, c));
        if (!(shortest > 0) || Float.isInfinite(longest)) {
            return Kind.INVALID;
        }
        float rest = a + b + c - longest;
        if (rest < longest) {
            return Kind.INVALID;
        }
        if (rest == longest) {
            return Kind.FLAT;
        }
        if (longest - shortest < 0.001f) {
            return Kind.EQUILATERAL;
        }
        return Kind.SCALENE;
    }

    /** Classifies by the largest angle. The sides must ascend and be at least 1. */
    public static Kind classify(double a, double b, double c) {
        if (!(1 <= a && a <= b && b <= c) || a + b <= c) {
            return Kind.INVALID;
        }
        double excess = a * a + b * b - c * c;
        if (Math.abs(excess) < 1e-6) {
            return Kind.RIGHT;
        }
        return excess > 0 ? Kind.ACUTE : Kind.OBTUSE;
    }
}
