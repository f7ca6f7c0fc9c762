package clew.standin;

import java.lang.reflect.Array;
import java.util.Objects;

/** What the assertions of both versions of JUnit do. A failure is worded as JUnit 5 words it. */
public final class Compare {
    private Compare() {}

    public static void check(boolean holds, Object expected, Object actual) {
        if (!holds) {
            throw new AssertionError("expected: <" + expected + "> but was: <" + actual + ">");
        }
    }

    public static void equal(Object expected, Object actual) {
        check(Objects.equals(expected, actual), expected, actual);
    }

    public static void near(Number expected, Number actual, double delta) {
        check(expected.equals(actual) || Math.abs(expected.doubleValue() - actual.doubleValue()) <= delta, expected, actual);
    }

    /** Compares arrays deeply. With a negative delta, the elements must be equal. */
    public static void arrays(Object expected, Object actual, double delta) {
        if (expected == null || actual == null || !expected.getClass().isArray() || !actual.getClass().isArray()) {
            if (delta >= 0 && expected instanceof Number) {
                near((Number) expected, (Number) actual, delta);
            } else {
                equal(expected, actual);
            }
            return;
        }
        int length = Array.getLength(expected);
        if (length != Array.getLength(actual)) {
            check(false, length + " elements", Array.getLength(actual) + " elements");
        }
        for (int i = 0; i < length; i++) {
            arrays(Array.get(expected, i), Array.get(actual, i), delta);
        }
    }
}
