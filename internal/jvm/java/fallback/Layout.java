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

/** Reads and writes the cells of one class's objects: their fields or array elements, numbered as the interpreter numbers them. */
final class Layout {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final long OVERRIDE = UNSAFE.objectFieldOffset(AccessibleObject.class, "override");
    private static final Map<Class<?>, Layout> KNOWN = new HashMap<>();

    /** The instance fields, with those of superclasses first. */
    final List<Field> fields = new ArrayList<>();

    private final Class<?> element;
    private final long[] offsets;
    private final long base;
    private final long scale;

    private Layout(Class<?> type) {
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

    static Layout of(Class<?> type) {
        Layout cells = KNOWN.get(type);
        if (cells == null) {
            cells = new Layout(type);
            KNOWN.put(type, cells);
        }
        return cells;
    }

    /** Turns a member's access checks off or on, without opening its module to the subject. */
    static <T extends AccessibleObject> T setAccessible(T member, boolean accessible) {
        UNSAFE.putBoolean(member, OVERRIDE, accessible);
        return member;
    }

    static boolean isAccessible(AccessibleObject member) {
        return UNSAFE.getBoolean(member, OVERRIDE);
    }

    static Object staticValue(Field field) {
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

    /** Unlike {@link Boxes#bits}, this keeps the exact bits of a NaN. */
    static long unbox(Object box) {
        return of(box.getClass()).bits(box, 0);
    }
}
