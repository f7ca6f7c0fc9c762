package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.ObjectKind;
import clew.worker.Protocol.Traits;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Encodes the objects that a call made or changed, for the interpreter. */
final class ReplyGraph {
    /** The interpreter builds the graph again in each run, so a larger one is better left here. */
    private static final int MAX_OBJECTS = 4000;

    private static final int MAX_CELLS = 1 << 19;

    /** The request's objects, then the new handles: what a later call can refer to. */
    final List<Object> referable;

    /** The objects that the reply describes, in its order. */
    final List<Object> described = new ArrayList<>();

    private final Wire.Writer out = new Wire.Writer();
    private final RequestGraph request;
    private final TransferPolicy policy;
    private final Field reading;
    private final boolean shallow;
    private final Map<Object, Integer> indexes = new IdentityHashMap<>();
    private long resultCell;
    private int next;
    private int cells;

    /** Says that the graph is too large to copy. */
    static final class Overflow extends Exception {
        private static final long serialVersionUID = 1;
    }

    /**
     * A shallow graph makes a handle of each new object that can be one. If the call read a static
     * field, then {@code reading} is that field.
     */
    ReplyGraph(RequestGraph request, TransferPolicy policy, Field reading, boolean shallow) {
        this.request = request;
        this.policy = policy;
        this.reading = reading;
        this.shallow = shallow;
        referable = new ArrayList<>(Arrays.asList(request.objects));
        for (Object object : request.objects) {
            indexes.putIfAbsent(object, next++);
        }
    }

    /** Writes the result, which is boxed if it is a primitive, and then the objects. */
    void write(Object result, boolean primitive) throws Overflow {
        boolean anyChanged = false;
        for (int i = 0; i < request.objects.length; i++) {
            if (request.changed(i)) {
                anyChanged = true;
                if (request.rehashed.isEmpty()) {
                    described.add(request.objects[i]);
                }
            }
        }
        // A rehashed map shares no node with the interpreter's, so after any change every copied object is sent back.
        for (int i = 0; anyChanged && !request.rehashed.isEmpty() && i < request.objects.length; i++) {
            if (request.isCopy(i)) {
                described.add(request.objects[i]);
            }
        }
        resultCell = primitive && result != null ? Layout.unbox(result) : cell(result);
        for (int i = 0; i < described.size(); i++) {
            describe(described.get(i));
        }
    }

    Wire.Writer encoded() {
        return new Wire.Writer().putLong(resultCell).putInt(described.size()).put(out);
    }

    /** Returns the cell that refers to an object, and queues a new object to be described. */
    private long cell(Object object) throws Overflow {
        if (object == null) {
            return 0;
        }
        Integer index = indexes.get(object);
        if (index == null) {
            if (next - request.objects.length > (shallow ? 8 : 1) * MAX_OBJECTS) {
                throw new Overflow();
            }
            index = next++;
            indexes.put(object, index);
            described.add(object);
        }
        return index + 1;
    }

    private void describe(Object object) throws Overflow {
        Class<?> type = object.getClass();
        if (indexes.get(object) < request.objects.length) {
            copy(object);
        } else if (object instanceof String text) {
            // Interning the string itself would make it the canonical one.
            head(object, ObjectKind.TEXT, new String(text).intern() == text ? Traits.INTERNED : 0, "", "", text.length());
            for (int i = 0; i < text.length(); i++) {
                out.putLong(text.charAt(i));
            }
        } else if (Boxes.isBox(object)) {
            head(object, ObjectKind.BOX, 0, Layout.of(type).type(0).descriptorString(), "", 1);
            out.putLong(Layout.unbox(object));
        } else if (object instanceof Class<?> mirrored) {
            head(object, ObjectKind.MIRROR, 0, mirrored.descriptorString(), "", 0);
        } else if (object == Thread.currentThread()) {
            head(object, ObjectKind.THREAD, 0, "", "", 0);
        } else {
            Field constant = policy.constant(object);
            if (constant != null && (reading == null || precedes(constant, reading))) {
                head(object, ObjectKind.CONSTANT, 0, internal(constant.getDeclaringClass()), constant.getName(), 0);
            } else if (type.isArray() || object instanceof Throwable || !shallow && policy.isCopied(type)) {
                copy(object);
            } else {
                handle(object);
            }
        }
    }

    /** A static field may be described only by an earlier one of its class, or else two could each name the other. */
    private static boolean precedes(Field field, Field other) {
        Class<?> owner = field.getDeclaringClass();
        if (owner != other.getDeclaringClass()) {
            return true;
        }
        List<Field> fields = Arrays.asList(owner.getDeclaredFields());
        return fields.indexOf(field) < fields.indexOf(other);
    }

    private void handle(Object object) throws Overflow {
        Class<?> type = object.getClass();
        while (type.getModule() == ReplyGraph.class.getModule()) {
            type = type.getSuperclass(); // The interpreter cannot load the worker's own classes.
        }
        int traits = policy.isStateless(type) ? Traits.STATELESS : 0;
        referable.add(object);
        if (TransferPolicy.hasFile(type)) {
            head(object, ObjectKind.HANDLE, traits, internal(type), "", 0);
            return;
        }
        StringBuilder interfaces = new StringBuilder();
        for (Class<?> parent : type.getInterfaces()) {
            interfaces.append(internal(parent)).append(' ');
        }
        head(object, ObjectKind.HANDLE, traits | Traits.UNNAMED, internal(type.getSuperclass()), interfaces.toString(), 0);
    }

    private void copy(Object object) throws Overflow {
        Layout layout = Layout.of(object.getClass());
        int traits = TransferPolicy.needsRehash(object) ? Traits.REHASH : 0;
        if (object instanceof StringBuilder || object instanceof StringBuffer) {
            inflate(object, layout);
        }
        if (object instanceof NullPointerException && layout.reference(object, layout.find("detailMessage")) == null) {
            traits |= Traits.VAGUE;
        }
        int count = layout.count(object);
        head(object, ObjectKind.COPY, traits, internal(object.getClass()), "", count);
        for (int i = 0; i < count; i++) {
            if (object instanceof Throwable && isBacktrace(layout.fields.get(i))) {
                out.putLong(0);
            } else {
                out.putLong(layout.type(i).isPrimitive() ? layout.bits(object, i) : cell(layout.reference(object, i)));
            }
        }
    }

    private static boolean isBacktrace(Field field) {
        return field.getDeclaringClass() == Throwable.class
                && (field.getName().equals("backtrace") || field.getName().equals("depth"));
    }

    /** Converts a Latin-1 string builder to UTF-16, the only form that the interpreter knows. */
    private static void inflate(Object builder, Layout layout) {
        int coder = layout.find("coder");
        int value = layout.find("value");
        if (layout.bits(builder, coder) == 0) {
            byte[] narrow = (byte[]) layout.reference(builder, value);
            byte[] wide = new byte[2 * narrow.length];
            for (int i = 0; i < narrow.length; i++) {
                wide[2 * i] = narrow[i];
            }
            layout.setReference(builder, value, wide);
            layout.setBits(builder, coder, 1);
            int hint = layout.find("maybeLatin1");
            if (hint >= 0) {
                layout.setBits(builder, hint, 1);
            }
        }
    }

    /** Writes all of an object but its cells, which must follow. */
    private void head(Object object, int kind, int traits, String className, String name, int count) throws Overflow {
        cells += count;
        if (cells > MAX_CELLS) {
            throw new Overflow();
        }
        out.putInt(kind).putInt(traits).putInt(indexes.get(object)).putText(className).putText(name).putInt(count);
    }

    private static String internal(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
