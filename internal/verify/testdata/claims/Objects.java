package claims;

import java.util.List;
import java.util.function.IntUnaryOperator;

/** Claims about objects that a caller makes. */
public class Objects {
    public enum Color { RED, GREEN, BLUE }

    public enum Tally { ONLY; int count; }

    public record Range(int low, int high) {
        public Range { if (low > high) throw new IllegalArgumentException(); }
        public void holdsOrdered() { assert low <= high; }
        public void failsWidth() { assert high - low >= 0; }
    }

    public record Pair(Range left, Range right) {}

    public record Bytes(byte[] data) {
        public Bytes { if (data == null || data.length != 1 || data[0] != 0) throw new IllegalArgumentException(); }
    }

    public record Box<T>(T value) {}

    public static final class Secret {
        final int value;
        public Secret() { value = 0; }
        private Secret(long key) { value = 1; }
        static Object unlock(java.util.concurrent.Phaser key) { return key == null ? null : new Secret(1); }
    }

    public static class Shape { int corners() { return 4; } }

    public static class Counter {
        private int count;
        public void step() { count++; }
        public void failsAfterThreeSteps() { assert count != 3; }
        public void hidesManySteps() { assert count != 1000; }
        public void holdsWithoutItsState(int x) { assert (x | 1) != 0; }
    }

    public abstract static class Template {
        public void hidesBehindAnOverride(int x) { assert x != 5 || this instanceof Filled; }
    }

    public static final class Filled extends Template {
        @Override public void hidesBehindAnOverride(int x) { assert System.nanoTime() != 5; }
    }

    int helper(int x) { return x & 1; }
    private int fixed(int x) { return x & 1; }

    public void hidesInASubclass(int x) { assert helper(x) < 2; }
    public void holdsPrivateCall(int x) { assert fixed(x) < 2; }

    public static void holdsEnum(Color c) { if (c != null) switch (c) { case RED: assert c.ordinal() == 0; break; default: assert c != Color.RED; } }
    public static void failsEnum(Color c) { assert c != Color.BLUE; }
    public static void holdsRecord(Range r) { assert r == null || r.low() <= r.high(); }
    public static void holdsNested(Pair p) { assert p == null || p.left() == null || p.left().low() <= p.left().high(); }
    public static void holdsUnused(Object o, List<String> list, int x) { assert o == null || (x & 0) == 0; }
    public static void failsStub(IntUnaryOperator f) { assert f == null || f.applyAsInt(0) != 12345; }

    public static void failsInAnotherClass(Gate g) { if (g != null) g.pass(); }
    public static void openRethrow(RuntimeException e) { if (e != null) throw e; }

    public static void hidesEnumState(Tally t) { assert t == null || t.count == 0; }
    public static void hidesSharedParts(Pair p) { assert p == null || p.left() == null || p.left() != p.right(); }
    public static void hidesLaterWrite(Bytes b) { assert b == null || b.data()[0] == 0; }
    public static void hidesTypeArgument(Box<?> b) { assert b == null || b.value() == null || !b.value().getClass().getName().equals("java.util.Timer"); }
    public static <T> void hidesTypeVariable(T t) { assert t == null || !t.getClass().getName().equals("java.util.Timer"); }
    public static void hidesPrivateConstructor(Secret s) { assert s == null || s.value == 0; }
    public static void hidesSubclass(Shape s) { assert s == null || s.corners() == 4; }
    public static void hidesOtherList(List<String> list) { if (list != null) list.clear(); }
    public static void hidesWhatCannotBeMade(java.util.concurrent.Phaser p) { assert p == null; }
}
