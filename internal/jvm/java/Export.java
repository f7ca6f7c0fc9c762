package clew.worker;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Encodes what a call made and what it changed. */
final class Export {
    /** The interpreter builds the graph again in each run, so a larger one is better left here. */
    private static final int MAX_OBJECTS = 4000;

    private static final int MAX_CELLS = 1 << 19;

    /** The request's objects, then the new handles: what a later call can refer to. */
    final List<Object> pinned;

    /** The objects that the reply describes, in its order. */
    final List<Object> described = new ArrayList<>();

    final Wire out = new Wire();

    private final Import request;
    private final Travel travel;
    private final Field reading;
    private final boolean shallow;
    private final Map<Object, Integer> indexes = new IdentityHashMap<>();
    private int next;
    private int cells;

    /** Says that the graph is too large to copy. */
    static final class Overflow extends Exception {
        private static final long serialVersionUID = 1;
    }

    /**
     * A shallow export makes a handle of each new object that can be one. If the call read a static
     * field, then {@code reading} is that field.
     */
    Export(Import request, Travel travel, Field reading, boolean shallow) {
        this.request = request;
        this.travel = travel;
        this.reading = reading;
        this.shallow = shallow;
        pinned = new ArrayList<>(Arrays.asList(request.objects));
        for (Object object : request.objects) {
            indexes.putIfAbsent(object, next++);
        }
    }

    /** Writes the result, which is boxed if it is a primitive, and then the objects. */
    void write(Object result, boolean primitive) throws Overflow {
        boolean any = false;
        for (int i = 0; i < request.objects.length; i++) {
            if (request.changed(i)) {
                any = true;
                if (request.rehashed.isEmpty()) {
                    described.add(request.objects[i]);
                }
            }
        }
        // A table that was filled again shares no node with the interpreter's, so one change means that all must go back.
        for (int i = 0; any && !request.rehashed.isEmpty() && i < request.objects.length; i++) {
            if (request.isCopy(i)) {
                described.add(request.objects[i]);
            }
        }
        Cursor.put(out, primitive && result != null ? Cells.unbox(result) : cell(result));
        for (int i = 0; i < described.size(); i++) {
            describe(described.get(i));
        }
        Cursor.put(out, -1);
    }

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
            head(object, Travel.TEXT, new String(text).intern() == text ? Travel.INTERNED : 0, "", "", text.length());
            for (int i = 0; i < text.length(); i++) {
                Cursor.put(out, text.charAt(i));
            }
        } else if (Cells.isBox(object)) {
            head(object, Travel.BOX, 0, Cells.of(type).type(0).descriptorString(), "", 1);
            Cursor.put(out, Cells.unbox(object));
        } else if (object instanceof Class<?> mirrored) {
            head(object, Travel.MIRROR, 0, mirrored.descriptorString(), "", 0);
        } else if (object == Thread.currentThread()) {
            head(object, Travel.THREAD, 0, "", "", 0);
        } else if (!name(object)) {
            if (type.isArray() || object instanceof Throwable || !shallow && travel.isCopied(type)) {
                copy(object);
            } else {
                handle(object);
            }
        }
    }

    /** Describes an object by the constant that holds it, if there is one. */
    private boolean name(Object object) throws Overflow {
        Field field = travel.constant(object);
        if (field == null || reading != null && !precedes(field, reading)) {
            return false;
        }
        head(object, Travel.CONSTANT, 0, internal(field.getDeclaringClass()), field.getName(), 0);
        return true;
    }

    /** The interpreter reads a class's fields one by one, so they must not be described by each other. */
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
        while (type.getModule() == Export.class.getModule()) {
            type = type.getSuperclass(); // The interpreter cannot load the worker's own classes.
        }
        int traits = travel.isStateless(type) ? Travel.STATELESS : 0;
        pinned.add(object);
        if (Travel.hasFile(type)) {
            head(object, Travel.HANDLE, traits, internal(type), "", 0);
            return;
        }
        StringBuilder interfaces = new StringBuilder();
        for (Class<?> parent : type.getInterfaces()) {
            interfaces.append(internal(parent)).append(' ');
        }
        head(object, Travel.HANDLE, traits | Travel.UNNAMED, internal(type.getSuperclass()), interfaces.toString(), 0);
    }

    private void copy(Object object) throws Overflow {
        Cells layout = Cells.of(object.getClass());
        int traits = Travel.needsRehash(object) ? Travel.REHASH : 0;
        if (object instanceof StringBuilder || object instanceof StringBuffer) {
            inflate(object, layout);
        }
        if (object instanceof NullPointerException && layout.reference(object, layout.find("detailMessage")) == null) {
            traits |= Travel.VAGUE;
        }
        int count = layout.count(object);
        head(object, Travel.COPY, traits, internal(object.getClass()), "", count);
        for (int i = 0; i < count; i++) {
            if (object instanceof Throwable && isBacktrace(layout.fields.get(i))) {
                Cursor.put(out, 0);
            } else {
                Cursor.put(out, layout.type(i).isPrimitive() ? layout.bits(object, i) : cell(layout.reference(object, i)));
            }
        }
    }

    private static boolean isBacktrace(Field field) {
        return field.getDeclaringClass() == Throwable.class
                && (field.getName().equals("backtrace") || field.getName().equals("depth"));
    }

    /** The interpreter knows only UTF-16. */
    private static void inflate(Object builder, Cells layout) {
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

    private void head(Object object, int kind, int traits, String className, String name, int count) throws Overflow {
        cells += count;
        if (cells > MAX_CELLS) {
            throw new Overflow();
        }
        Cursor.put(Cursor.put(Cursor.put(out, kind), traits), indexes.get(object));
        Cursor.put(Cursor.put(Cursor.put(out, className), name), count);
    }

    private static String internal(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
