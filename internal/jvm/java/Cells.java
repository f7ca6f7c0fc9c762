package clew.worker;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.misc.Unsafe;

/** The fields of a class, or the elements of an array type, numbered as the interpreter numbers them. */
final class Cells {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final long OVERRIDE = UNSAFE.objectFieldOffset(AccessibleObject.class, "override");
    private static final Map<Class<?>, Cells> KNOWN = new HashMap<>();

    /** The instance fields, with those of superclasses first. */
    final List<Field> fields = new ArrayList<>();

    private final Class<?> element;
    private final long[] offsets;
    private final long base;
    private final long scale;

    private Cells(Class<?> type) {
        element = type.getComponentType();
        base = element == null ? 0 : UNSAFE.arrayBaseOffset(type);
        scale = element == null ? 0 : UNSAFE.arrayIndexScale(type);
        if (type.getSuperclass() != null) {
            fields.addAll(of(type.getSuperclass()).fields);
        }
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                fields.add(field);
            }
        }
        offsets = new long[fields.size()];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = UNSAFE.objectFieldOffset(fields.get(i));
        }
    }

    static Cells of(Class<?> type) {
        Cells cells = KNOWN.get(type);
        if (cells == null) {
            cells = new Cells(type);
            KNOWN.put(type, cells);
        }
        return cells;
    }

    /** Turns a member's access checks off or on, without opening its module to the subject. */
    static <T extends AccessibleObject> T force(T member, boolean accessible) {
        UNSAFE.putBoolean(member, OVERRIDE, accessible);
        return member;
    }

    static boolean isForced(AccessibleObject member) {
        return UNSAFE.getBoolean(member, OVERRIDE);
    }

    static Object constant(Field field) {
        return UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
    }

    int count(Object object) {
        return element == null ? offsets.length : Array.getLength(object);
    }

    /** Returns the number of the last field with this name, or -1. */
    int find(String name) {
        int i = offsets.length - 1;
        while (i >= 0 && !fields.get(i).getName().equals(name)) {
            i--;
        }
        return i;
    }

    Class<?> type(int i) {
        return element == null ? fields.get(i).getType() : element;
    }

    private long offset(int i) {
        return element == null ? offsets[i] : base + scale * i;
    }

    Object reference(Object object, int i) {
        return UNSAFE.getReference(object, offset(i));
    }

    void setReference(Object object, int i, Object value) {
        UNSAFE.putReference(object, offset(i), type(i).cast(value));
    }

    long bits(Object object, int i) {
        Class<?> type = type(i);
        if (type == byte.class || type == boolean.class) {
            return UNSAFE.getByte(object, offset(i));
        } else if (type == char.class) {
            return UNSAFE.getChar(object, offset(i));
        } else if (type == short.class) {
            return UNSAFE.getShort(object, offset(i));
        } else if (type == int.class) {
            return UNSAFE.getInt(object, offset(i));
        } else if (type == float.class) {
            return UNSAFE.getInt(object, offset(i)) & 0xffffffffL;
        }
        return UNSAFE.getLong(object, offset(i));
    }

    void setBits(Object object, int i, long bits) {
        Class<?> type = type(i);
        if (type == byte.class || type == boolean.class) {
            UNSAFE.putByte(object, offset(i), (byte) bits);
        } else if (type == char.class || type == short.class) {
            UNSAFE.putShort(object, offset(i), (short) bits);
        } else if (type == int.class || type == float.class) {
            UNSAFE.putInt(object, offset(i), (int) bits);
        } else {
            UNSAFE.putLong(object, offset(i), bits);
        }
    }

    /** Boxes the bits of a primitive with this descriptor. */
    static Object box(char descriptor, long bits) {
        return switch (descriptor) {
            case 'Z' -> Boolean.valueOf(bits != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'J' -> Long.valueOf(bits);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) bits));
            default -> Double.valueOf(Double.longBitsToDouble(bits));
        };
    }

    static long unbox(Object box) {
        return of(box.getClass()).bits(box, 0);
    }

    static boolean isBox(Object object) {
        return object instanceof Integer || object instanceof Long || object instanceof Boolean
                || object instanceof Character || object instanceof Double || object instanceof Float
                || object instanceof Short || object instanceof Byte;
    }
}
