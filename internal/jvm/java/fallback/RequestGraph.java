package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.ObjectKind;
import clew.worker.Protocol.Traits;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The objects of a request, built on this JVM, with what it takes to tell later which of them changed. */
final class RequestGraph {
    final Object[] objects;

    /** The maps that were filled again, because their keys have other hash codes here. */
    final List<Object> rehashed = new ArrayList<>();

    boolean hasHandles;

    /** The cells of each copied object before the call, and null for other kinds. Reference cells are in {@link #references}. */
    private final long[][] cells;

    private final Object[][] references;

    /** Finds the objects of earlier calls. */
    interface EarlierCalls {
        Object find(long call, int index);
    }

    RequestGraph(Wire.Reader in, Linker linker, TransferPolicy policy, EarlierCalls earlier) throws ReflectiveOperationException {
        objects = new Object[in.getInt()];
        cells = new long[objects.length][];
        references = new Object[objects.length][];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = read(in, i, linker, policy, earlier);
        }
        for (int i = 0; i < objects.length; i++) {
            if (cells[i] != null) {
                fill(objects[i], cells[i]);
            }
        }
        // Inner tables come later in the graph, and may be the keys of outer ones.
        for (int i = objects.length - 1; i >= 0; i--) {
            if (cells[i] != null && TransferPolicy.needsRehash(objects[i])) {
                rehash((Map<?, ?>) objects[i]);
                rehashed.add(objects[i]);
            }
        }
        for (int i = 0; i < objects.length; i++) {
            if (cells[i] != null) {
                snapshot(i);
            }
        }
    }

    Object at(long cell) {
        return cell == 0 ? null : objects[(int) cell - 1];
    }

    private Object read(Wire.Reader in, int index, Linker linker, TransferPolicy policy, EarlierCalls earlier)
            throws ReflectiveOperationException {
        int kind = in.getInt();
        int traits = in.getInt();
        String className = in.getText();
        String name = in.getText();
        long call = in.getLong();
        int place = in.getInt();
        long[] data = in.getLongs();
        switch (kind) {
            case ObjectKind.TEXT:
                char[] chars = new char[data.length];
                for (int i = 0; i < chars.length; i++) {
                    chars[i] = (char) data[i];
                }
                return (traits & Traits.INTERNED) == 0 ? new String(chars) : new String(chars).intern();
            case ObjectKind.BOX:
                return Boxes.box(className.charAt(0), data[0]);
            case ObjectKind.MIRROR:
                return className.equals("V") ? void.class : linker.type(className);
            case ObjectKind.THREAD:
                return Thread.currentThread();
            case ObjectKind.HANDLE:
                hasHandles = true;
                return earlier.find(call, place);
            default:
                break;
        }
        Class<?> type = linker.type(className.startsWith("[") ? className : "L" + className + ";");
        if (kind == ObjectKind.CONSTANT) {
            Field field = type.getDeclaredField(name);
            Layout.UNSAFE.ensureClassInitialized(type);
            policy.indexConstants(type);
            return Layout.staticValue(field);
        }
        cells[index] = data;
        if (call != Protocol.NO_CALL) {
            return type.cast(earlier.find(call, place));
        }
        return type.isArray() ? Array.newInstance(type.getComponentType(), data.length) : Layout.UNSAFE.allocateInstance(type);
    }

    private void fill(Object object, long[] data) throws InstantiationException {
        Layout layout = Layout.of(object.getClass());
        if (layout.count(object) != data.length) {
            throw new InstantiationException(object.getClass().getName() + " hides its fields");
        }
        for (int i = 0; i < data.length; i++) {
            if (layout.type(i).isPrimitive()) {
                layout.setBits(object, i, data[i]);
            } else {
                layout.setReference(object, i, at(data[i]));
            }
        }
        if (object instanceof StringBuilder || object instanceof StringBuffer) {
            // The interpreter's builders are always UTF-16. Without this hint so would their strings be, and
            // then they would differ from equal Latin-1 strings.
            int hint = layout.find("maybeLatin1");
            if (hint >= 0) {
                layout.setBits(object, hint, 1);
            }
        }
    }

    private static <K, V> void rehash(Map<K, V> map) {
        List<K> keys = new ArrayList<>(map.keySet());
        List<V> values = new ArrayList<>(map.values());
        map.clear();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
    }

    private void snapshot(int index) {
        Object object = objects[index];
        Layout layout = Layout.of(object.getClass());
        for (int i = 0; i < cells[index].length; i++) {
            if (layout.type(i).isPrimitive()) {
                cells[index][i] = layout.bits(object, i);
                continue;
            }
            if (references[index] == null) {
                references[index] = new Object[cells[index].length];
            }
            references[index][i] = layout.reference(object, i);
        }
    }

    boolean isCopy(int index) {
        return cells[index] != null;
    }

    boolean changed(int index) {
        Object object = objects[index];
        Layout layout = isCopy(index) ? Layout.of(object.getClass()) : null;
        for (int i = 0; layout != null && i < cells[index].length; i++) {
            if (layout.type(i).isPrimitive()
                    ? layout.bits(object, i) != cells[index][i]
                    : layout.reference(object, i) != references[index][i]) {
                return true;
            }
        }
        return false;
    }
}
