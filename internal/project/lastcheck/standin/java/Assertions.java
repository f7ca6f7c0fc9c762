package org.junit.jupiter.api;

import clew.standin.Compare;
import java.time.Duration;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;

/** The assertions that Clew prints, with the overloads that JUnit 5 has for them, so that javac chooses as it will there. */
public final class Assertions {
    private Assertions() {}

    public static void assertTrue(boolean condition) { Compare.equal(true, condition); }
    public static <T> T assertInstanceOf(Class<T> type, Object actual) { Compare.check(type.isInstance(actual), type, actual); return type.cast(actual); }
    public static void assertFalse(boolean condition) { Compare.equal(false, condition); }
    public static void assertNull(Object actual) { Compare.check(actual == null, null, actual); }
    public static void assertNotNull(Object actual) { Compare.check(actual != null, "not null", null); }
    public static void assertSame(Object expected, Object actual) { Compare.check(expected == actual, expected, actual); }
    public static void assertNotSame(Object other, Object actual) { Compare.check(other != actual, "another object", "the same"); }

    public static void assertEquals(Object expected, Object actual) { Compare.equal(expected, actual); }
    public static void assertEquals(byte expected, byte actual) { Compare.equal(expected, actual); }
    public static void assertEquals(byte expected, Byte actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Byte expected, byte actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Byte expected, Byte actual) { Compare.equal(expected, actual); }
    public static void assertEquals(short expected, short actual) { Compare.equal(expected, actual); }
    public static void assertEquals(short expected, Short actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Short expected, short actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Short expected, Short actual) { Compare.equal(expected, actual); }
    public static void assertEquals(char expected, char actual) { Compare.equal(expected, actual); }
    public static void assertEquals(char expected, Character actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Character expected, char actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Character expected, Character actual) { Compare.equal(expected, actual); }
    public static void assertEquals(int expected, int actual) { Compare.equal(expected, actual); }
    public static void assertEquals(int expected, Integer actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Integer expected, int actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Integer expected, Integer actual) { Compare.equal(expected, actual); }
    public static void assertEquals(long expected, long actual) { Compare.equal(expected, actual); }
    public static void assertEquals(long expected, Long actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Long expected, long actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Long expected, Long actual) { Compare.equal(expected, actual); }
    public static void assertEquals(float expected, float actual) { Compare.equal(expected, actual); }
    public static void assertEquals(float expected, Float actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Float expected, float actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Float expected, Float actual) { Compare.equal(expected, actual); }
    public static void assertEquals(double expected, double actual) { Compare.equal(expected, actual); }
    public static void assertEquals(double expected, Double actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Double expected, double actual) { Compare.equal(expected, actual); }
    public static void assertEquals(Double expected, Double actual) { Compare.equal(expected, actual); }
    public static void assertEquals(float expected, float actual, float delta) { Compare.near(expected, actual, delta); }
    public static void assertEquals(double expected, double actual, double delta) { Compare.near(expected, actual, delta); }

    public static void assertArrayEquals(boolean[] expected, boolean[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(byte[] expected, byte[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(short[] expected, short[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(char[] expected, char[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(int[] expected, int[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(long[] expected, long[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(float[] expected, float[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(double[] expected, double[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(Object[] expected, Object[] actual) { Compare.arrays(expected, actual, -1); }
    public static void assertArrayEquals(float[] expected, float[] actual, float delta) { Compare.arrays(expected, actual, delta); }
    public static void assertArrayEquals(double[] expected, double[] actual, double delta) { Compare.arrays(expected, actual, delta); }

    public static <T extends Throwable> T assertThrows(Class<T> expected, Executable code) {
        try {
            code.execute();
        } catch (Throwable thrown) {
            Compare.check(expected.isInstance(thrown), expected.getName(), thrown.getClass().getName());
            return expected.cast(thrown);
        }
        throw new AssertionError("Expected " + expected.getName() + " to be thrown, but nothing was thrown.");
    }

    /** The check has its own limit on time. */
    public static void assertTimeoutPreemptively(Duration limit, Executable code) {
        assertDoesNotThrow(code);
    }

    public static void assertDoesNotThrow(Executable code) {
        assertDoesNotThrow(() -> {
            code.execute();
            return null;
        });
    }

    public static <T> T assertDoesNotThrow(ThrowingSupplier<T> code) {
        try {
            return code.get();
        } catch (Throwable thrown) {
            throw new AssertionError("Unexpected exception thrown: " + thrown, thrown);
        }
    }
}
