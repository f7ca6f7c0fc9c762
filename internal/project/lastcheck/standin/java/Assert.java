package org.junit;

import clew.standin.Compare;
import org.junit.function.ThrowingRunnable;

/** The assertions that Clew prints, with the overloads that JUnit 4 has for them, so that javac chooses as it will there. */
public final class Assert {
    private Assert() {}

    public static void assertTrue(boolean condition) { Compare.equal(true, condition); }
    public static void assertFalse(boolean condition) { Compare.equal(false, condition); }
    public static void assertNull(Object actual) { Compare.check(actual == null, null, actual); }
    public static void assertNotNull(Object actual) { Compare.check(actual != null, "not null", null); }
    public static void assertSame(Object expected, Object actual) { Compare.check(expected == actual, expected, actual); }
    public static void assertNotSame(Object other, Object actual) { Compare.check(other != actual, "another object", "the same"); }

    public static void assertEquals(Object expected, Object actual) { Compare.equal(expected, actual); }
    public static void assertEquals(long expected, long actual) { Compare.equal(expected, actual); }
    public static void assertEquals(double expected, double actual) { throw new AssertionError("JUnit 4 needs a delta to compare these"); }
    public static void assertEquals(float expected, float actual, float delta) { Compare.near(expected, actual, delta); }
    public static void assertEquals(double expected, double actual, double delta) { Compare.near(expected, actual, delta); }

    public static void assertArrayEquals(boolean[] expected, boolean[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(byte[] expected, byte[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(short[] expected, short[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(char[] expected, char[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(int[] expected, int[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(long[] expected, long[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(Object[] expected, Object[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(float[] expected, float[] actual, float delta) { Compare.arrays(expected, actual, delta); }
    public static void assertArrayEquals(double[] expected, double[] actual, double delta) { Compare.arrays(expected, actual, delta); }

    public static <T extends Throwable> T assertThrows(Class<T> expected, ThrowingRunnable code) {
        try {
            code.run();
        } catch (Throwable thrown) {
            Compare.check(expected.isInstance(thrown), expected.getName(), thrown.getClass().getName());
            return expected.cast(thrown);
        }
        throw new AssertionError("Expected " + expected.getName() + " to be thrown, but nothing was thrown.");
    }
}
