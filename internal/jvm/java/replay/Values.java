package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.ValueKind;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import jdk.internal.event.ClewTempDirs;

/** Turns the values of package testcase into objects and back. */
final class Values {
    private Values() {}

    static Object read(Wire.Reader in, Linker linker, Object[] results) throws ReflectiveOperationException {
        int kind = in.getInt();
        String type = in.getText();
        switch (kind) {
            case ValueKind.NULL:
                return null;
            case ValueKind.PRIMITIVE:
            case ValueKind.BOXED:
                return Boxes.box(in.getInt(), in.getLong());
            case ValueKind.STRING:
                return in.getChars().intern();
            case ValueKind.ARRAY:
                int length = in.getInt();
                Object array = Array.newInstance(linker.type(type.substring(1)), length);
                for (int i = 0; i < length; i++) {
                    Array.set(array, i, read(in, linker, results));
                }
                return array;
            case ValueKind.ENUM:
                return linker.constant(type, in.getChars());
            case ValueKind.RESULT:
                return results[in.getInt()];
            default:
                throw new IllegalArgumentException("a recorded object cannot be an argument");
        }
    }

    static Object[] readAll(Wire.Reader in, Linker linker, Object[] results) throws ReflectiveOperationException {
        Object[] values = new Object[in.getInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(in, linker, results);
        }
        return values;
    }

    /** Records the absence of a value. */
    static Wire.Writer none() {
        return Wire.tagged(ValueKind.NULL).putText("");
    }

    /** Records a value whose static type has the given descriptor. */
    static Wire.Writer record(Object value, String type) {
        if (type.equals("V")) {
            return none();
        }
        Wire.Writer out = new Wire.Writer();
        if (isArray(value) && !isRecordableArray(value)) {
            return out.putInt(ValueKind.OBJECT).putText(value.getClass().descriptorString());
        }
        write(out, value, type);
        return out;
    }

    static boolean isRecordableArray(Object value) {
        return isArray(value) && budgetLeft(value, Protocol.MAX_ELEMENTS, Protocol.MAX_NESTING) >= 0;
    }

    private static boolean isArray(Object value) {
        return value != null && value.getClass().isArray();
    }

    /** Returns what the array leaves of a budget of elements, or a negative number if it is beyond a limit. */
    private static int budgetLeft(Object array, int budget, int levels) {
        budget = levels == 0 ? -1 : budget - Array.getLength(array);
        if (array instanceof Object[] elements) {
            for (int i = 0; i < elements.length && budget >= 0; i++) {
                if (isArray(elements[i])) {
                    budget = budgetLeft(elements[i], budget, levels - 1);
                }
            }
        }
        return budget;
    }

    private static void write(Wire.Writer out, Object value, String type) {
        if (value == null) {
            out.putInt(ValueKind.NULL).putText(type);
            return;
        }
        Class<?> actual = value.getClass();
        if (type.length() == 1) {
            out.putInt(ValueKind.PRIMITIVE).putText(type).putLong(Boxes.bits(value));
        } else if (Boxes.isBox(value)) {
            out.putInt(ValueKind.BOXED).putText(actual.descriptorString()).putLong(Boxes.bits(value));
        } else if (value instanceof String text && text.length() <= Protocol.MAX_STRING_LENGTH) {
            out.putInt(ValueKind.STRING).putText(Protocol.STRING_TYPE).putChars(text);
        } else if (value instanceof Enum<?> constant) {
            out.putInt(ValueKind.ENUM).putText(constant.getDeclaringClass().descriptorString()).putChars(constant.name());
        } else if (actual.isArray()) {
            String descriptor = actual.descriptorString();
            String elementType = descriptor.substring(1);
            int length = Array.getLength(value);
            out.putInt(ValueKind.ARRAY).putText(descriptor).putInt(length);
            for (int i = 0; i < length; i++) {
                write(out, Array.get(value, i), elementType);
            }
        } else {
            boolean nameless = actual.isHidden() || value instanceof Proxy || StubClass.isStub(actual)
                    || value instanceof Path && ClewTempDirs.any();
            out.putInt(ValueKind.OBJECT).putText((nameless ? Object.class : actual).descriptorString());
        }
    }

    static boolean isLiteral(Object value) {
        return value == null || Boxes.isBox(value) || value instanceof Enum<?>
                || value instanceof String text && text.length() <= Protocol.MAX_STRING_LENGTH;
    }
}
