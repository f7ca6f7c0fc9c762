import static tools.aqua.concolic.Verifier.*;

/** Twelve independent branches: 4,096 paths. */
class Twelve {
    public static void main(String[] args) {
        int taken = 0;
        for (int i = 0; i < 12; i++) {
            if (nondetInt() > 10 * i) {
                taken++;
            }
        }
        assert taken < 12;
    }
}

class Choices {
    static final int KEY = nondetInt();

    public static void main(String[] args) {
        switch (KEY) {
            case 1, 2 -> { return; }
            case 70 -> throw new IllegalStateException();
            case 9 -> { assert KEY < 10; return; }
            default -> assume(nondetBoolean());
        }
        Object[] things = {"a", 1, 2L, 'c', 4f, null};
        things[nondetByte()].getClass();
    }
}

class Numbers {
    public static void main(String[] args) {
        double d = nondetDouble();
        assert !(d + 1 == 3.5 && Float.floatToIntBits(nondetFloat()) == 0x40490fdb && (int) d + nondetChar() == 65000
            && nondetLong() >> 40 == -3 && 100 / nondetShort() == -7);
    }
}

class Strings {
    public static void main(String[] args) {
        String s = nondetString();
        switch (s) {
            case "two, words" -> throw new IllegalStateException();
            case "\ud800" -> throw new ArithmeticException();
            default -> { assert !(s.contains("needle") && (s.charAt(0) ^ nondetInt()) == 77); }
        }
    }
}
