package clew.worker;

/** Converts between boxed primitives and their bits, as a Value of package testcase holds them. */
final class Boxes {
    private Boxes() {}

    static boolean isBox(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Boolean
                || value instanceof Double || value instanceof Float || value instanceof Character
                || value instanceof Byte || value instanceof Short;
    }

    /** Boxes the bits of a primitive with this descriptor. */
    static Object box(int descriptor, long bits) {
        return switch (descriptor) {
            case 'Z' -> Boolean.valueOf(bits != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'J' -> Long.valueOf(bits);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case 'D' -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> throw new IllegalArgumentException("a primitive value has no primitive type");
        };
    }

    /** Gives every NaN of a type the same bits. */
    static long bits(Object box) {
        if (box instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (box instanceof Character character) {
            return character;
        }
        if (box instanceof Float number) {
            return Integer.toUnsignedLong(Float.floatToIntBits(number));
        }
        if (box instanceof Double number) {
            return Double.doubleToLongBits(number);
        }
        return ((Number) box).longValue();
    }
}
