package claims;

import java.util.function.IntSupplier;

/** Claims about objects and classes that are used before they are ready. */
public final class Early {
    private Early() {}

    public record User(String name) {
        public User { if (name == "root") throw new IllegalArgumentException(); }
    }

    public record Level(Integer value) {
        public Level { if (value == Integer.valueOf(0)) throw new IllegalArgumentException(); }
    }

    public record Name(String text) {
        public Name { if ("root".equals(text)) throw new IllegalArgumentException(); }
    }

    public static void hidesEqualName(User u) { if (u != null) assert !"root".equals(u.name()); }
    public static void hidesEqualBox(Level l) { if (l != null && l.value() != null) assert l.value() != 0; }
    public static void holdsWhateverTheName(User u) { if (u != null && u.name() != null) assert u.name().length() >= 0; }
    public static void holdsCheckedName(Name n) { if (n != null) assert !"root".equals(n.text()); }

    public static final class Shout {
        final String text = "i".toUpperCase();
    }

    public static void hidesChangeOfLocale(Shout s) { assert s == null || s.text.equals("i".toUpperCase()); }

    static Object last;

    public static final class Stored {
        final int cents;
        public Stored(int cents) { this.cents = cents; last = this; if (cents <= 0) throw new IllegalArgumentException(); }
    }

    public static final class Captured {
        final int cents;
        public Captured(int cents) { this.cents = cents; last = (IntSupplier) this::hashCode; if (cents <= 0) throw new IllegalArgumentException(); }
    }

    public static final class Checked {
        final int cents;
        public Checked() { try { hidesUnsetField(this); } catch (AssertionError e) { last = e; } cents = 1; }
    }

    public static final class Kept {
        final int cents;
        public Kept(int cents) { this.cents = cents; validate(); }
        private void validate() { if (cents <= 0) throw new IllegalArgumentException(); }
    }

    public static void hidesStored(Stored s) { assert s == null || s.cents > 0; }
    public static void hidesCaptured(Captured c) { assert c == null || c.cents > 0; }
    public static void hidesUnsetField(Checked c) { assert c == null || c.cents > 0; }
    public static void holdsWithoutALook(Stored s, User u, int x) { if (s != null && u != null) assert (x | 1) != 0; }
    public static void failsWithoutALook(Stored s, int x) { if (s != null) assert x != 77; }
    public static void holdsKept(Kept k) { assert k == null || k.cents > 0; }

    public static final class Scale {
        static { try { hidesUnsetTable(); } catch (AssertionError e) { last = e; } }
        private static final int[] STEPS = {1, 10};
        private static final int FIRST = holdsSetTable();

        public static void hidesUnsetTable() { assert STEPS != null; }
        public static int holdsSetTable() { assert STEPS != null; return STEPS[0]; }
    }

    public enum Unit {
        ONE;
        final int size;
        Unit() { try { hidesUnsetConstant(this); } catch (AssertionError e) { last = e; } size = 1; }
    }

    public static void hidesUnsetConstant(Unit u) { assert u == null || u.size == 1; }

    static class Expiring { static { if (System.currentTimeMillis() > 4_000_000_000_000L) throw new IllegalStateException(); } }
    static final class Heir extends Expiring { static void touch() {} }

    public static void hidesParentThatThrows() { Heir.touch(); }

    static final class Touchy { @Override public boolean equals(Object o) { throw new IllegalStateException(); } }
    record Both(int number, Touchy touchy) {}

    public static void hidesOrderOfComponents() { new Both(1, new Touchy()).equals(new Both(2, new Touchy())); }

    // Egg is used first here. If Hen is, Egg finds its static unset.
    static final class Hen {
        static { Egg.touch(); }
        static final Integer AGE = 2;
    }

    static final class Egg {
        static final boolean SAW_HEN = Hen.AGE != null;
        static void touch() {}
    }

    public static void hidesOtherOrder() { assert Egg.SAW_HEN; }
}
