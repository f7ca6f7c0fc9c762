package clew.worker;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;

/** Turns the values of package testcase into objects and back. The constants mirror that package's. */
final class Values {
    private static final int NULL = 0;
    private static final int PRIMITIVE = 1;
    private static final int BOXED = 2;
    private static final int STRING = 3;
    private static final int ARRAY = 4;
    private static final int ENUM = 5;
    private static final int RESULT = 6;
    private static final int OBJECT = 7;

    private static final int MAX_ELEMENTS = 100;
    private static final int MAX_NESTING = 4;
    private static final int MAX_STRING_LENGTH = 1000;

    private Values() {}

    static Object read(ByteBuffer in, Linker linker, Object[] results) throws ReflectiveOperationException {
        int kind = in.get();
        String type = Wire.text(in);
        switch (kind) {
            case NULL:
                return null;
            case PRIMITIVE:
            case BOXED:
                return box(in.get(), in.getLong());
            case STRING:
                return Wire.text(in).intern();
            case ARRAY:
                int length = in.getInt();
                Object array = Array.newInstance(linker.type(type.substring(1)), length);
                for (int i = 0; i < length; i++) {
                    Array.set(array, i, read(in, linker, results));
                }
                return array;
            case ENUM:
                return linker.constant(type, Wire.text(in));
            case RESULT:
                return results[in.getInt()];
            default:
                throw new IllegalArgumentException("a recorded object cannot be an argument");
        }
    }

    private static Object box(int type, long bits) {
        return switch (type) {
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

    /** Records the absence of a value. */
    static Wire none() {
        return new Wire().putByte(NULL).putText("");
    }

    /** Records a value whose static type has the given descriptor. */
    static Wire record(Object value, String type) {
        if (type.equals("V")) {
            return none();
        }
        Wire out = new Wire();
        if (isArray(value) && !isRecordableArray(value)) {
            return out.putByte(OBJECT).putText(value.getClass().descriptorString());
        }
        write(out, value, type);
        return out;
    }

    static boolean isRecordableArray(Object value) {
        return isArray(value) && spend(value, MAX_ELEMENTS, MAX_NESTING) >= 0;
    }

    private static boolean isArray(Object value) {
        return value != null && value.getClass().isArray();
    }

    /** Returns what the array leaves of a budget of elements, or a negative number if it is beyond a limit. */
    private static int spend(Object array, int budget, int levels) {
        budget = levels == 0 ? -1 : budget - Array.getLength(array);
        if (array instanceof Object[] elements) {
            for (int i = 0; i < elements.length && budget >= 0; i++) {
                if (isArray(elements[i])) {
                    budget = spend(elements[i], budget, levels - 1);
                }
            }
        }
        return budget;
    }

    private static void write(Wire out, Object value, String type) {
        if (value == null) {
            out.putByte(NULL).putText(type);
            return;
        }
        Class<?> actual = value.getClass();
        if (type.length() == 1) {
            out.putByte(PRIMITIVE).putText(type).putLong(bits(value));
        } else if (isBox(value)) {
            out.putByte(BOXED).putText(actual.descriptorString()).putLong(bits(value));
        } else if (value instanceof String text && text.length() <= MAX_STRING_LENGTH) {
            out.putByte(STRING).putText("Ljava/lang/String;").putText(text);
        } else if (value instanceof Enum<?> constant) {
            out.putByte(ENUM).putText(constant.getDeclaringClass().descriptorString()).putText(constant.name());
        } else if (actual.isArray()) {
            String descriptor = actual.descriptorString();
            String elementType = descriptor.substring(1);
            int length = Array.getLength(value);
            out.putByte(ARRAY).putText(descriptor).putInt(length);
            for (int i = 0; i < length; i++) {
                write(out, Array.get(value, i), elementType);
            }
        } else {
            boolean nameless = actual.isHidden() || value instanceof Proxy || StubClass.isStub(actual);
            out.putByte(OBJECT).putText((nameless ? Object.class : actual).descriptorString());
        }
    }

    static boolean isLiteral(Object value) {
        return value == null || isBox(value) || value instanceof Enum<?>
                || value instanceof String text && text.length() <= MAX_STRING_LENGTH;
    }

    private static boolean isBox(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Boolean
                || value instanceof Double || value instanceof Float || value instanceof Character
                || value instanceof Byte || value instanceof Short;
    }

    private static long bits(Object box) {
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
