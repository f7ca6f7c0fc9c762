package clew.worker;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the checks of package testcase, whose constants these mirror. */
final class Checks {
    private static final int OF_CONTENTS = 1;
    private static final int OF_IDENTITY = 2;
    private static final int OF_CALLS = 3;

    private static final int BY_CALL = 0;
    private static final int BY_FIELD = 1;
    private static final int BY_INDEX = 2;
    private static final int BY_ARGUMENT = 4;

    private static final int LIST = 8;
    private static final int SET = 9;
    private static final int MAP = 10;
    private static final int MAX_CONTENTS = 20;

    private static final String OBJECT = "Ljava/lang/Object;";

    private final Wire out = new Wire();
    private int room = MAX_CONTENTS;

    private Checks() {}

    static Wire readAll(ByteBuffer in, Linker linker, MockCalls calls) throws ReflectiveOperationException {
        int count = in.getInt();
        Wire values = new Wire().putInt(count);
        for (int i = 0; i < count; i++) {
            ByteBuffer check = ByteBuffer.wrap(Wire.bytes(in));
            try {
                // What a test tells its mocks must not depend on which checks it keeps.
                int before = calls.count();
                Wire value = read(check, linker, calls);
                values.put(calls.count() == before ? value : Values.none());
            } catch (InvocationTargetException | RuntimeException | LinkageError | StackOverflowError unreadable) {
                values.put(Values.none());
            }
        }
        return values;
    }

    private static Wire read(ByteBuffer in, Linker linker, MockCalls calls) throws ReflectiveOperationException {
        Object[] results = calls.results;
        int kind = in.get();
        int root = in.getInt();
        int same = in.getInt();
        Object value = root < 0 ? null : results[root];
        String type = OBJECT;
        for (int links = in.getInt(); links > 0; links--) {
            int access = in.get();
            String owner = Wire.text(in);
            String name = Wire.text(in);
            String descriptor = Wire.text(in);
            boolean isStatic = in.get() != 0;
            Object[] args = new Object[in.getInt()];
            for (int i = 0; i < args.length; i++) {
                args[i] = Values.read(in, linker, results);
            }
            if (value == null && !isStatic) {
                return Values.none();
            }
            if (kind == OF_CALLS) {
                return calls.argumentLists(root, name + descriptor);
            }
            value = switch (access) {
                case BY_CALL -> Linker.call(linker.callable(owner, name, descriptor, isStatic), value, args);
                case BY_FIELD -> linker.field(owner, name).get(value);
                case BY_INDEX -> Array.get(value, (Integer) args[0]);
                case BY_ARGUMENT -> calls.argument(root, name + descriptor, (Integer) args[0]);
                default -> Array.getLength(value);
            };
            type = descriptor.substring(descriptor.lastIndexOf(')') + 1);
        }
        if (kind == OF_IDENTITY) {
            return Values.record(value == results[same], "Z");
        }
        if (kind != OF_CONTENTS) {
            return Values.record(value, type);
        }
        // The assertion compares with a copy, which a collection with an odd notion of equality may fail.
        Checks contents = new Checks();
        return contents.copy(value).equals(value) ? contents.out : Values.none();
    }

    /** Records a literal or a collection of them, and returns what a test would write for it. */
    private Object copy(Object value) {
        if (Values.isLiteral(value)) {
            out.put(Values.record(value, OBJECT));
            return value instanceof String text ? text.intern() : value;
        }
        if (value instanceof Map<?, ?> map && !(value instanceof IdentityHashMap)) {
            Map<Object, Object> copy = new HashMap<>();
            for (Object element : begin(MAP, map.entrySet(), 2)) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
                copy.put(copy(entry.getKey()), copy(entry.getValue()));
            }
            return copy.isEmpty() ? Collections.emptyMap() : copy;
        }
        if (!(value instanceof List || value instanceof Set)) {
            throw new IllegalArgumentException("no literal stands for this");
        }
        List<Object> elements = begin(value instanceof List ? LIST : SET, (Collection<?>) value, 1);
        for (int i = 0; i < elements.size(); i++) {
            elements.set(i, copy(elements.get(i)));
        }
        // These differ in the methods that their equals calls, so they must be the ones that tests use.
        if (elements.isEmpty()) {
            return value instanceof List ? Collections.emptyList() : Collections.emptySet();
        }
        return value instanceof List ? Arrays.asList(elements.toArray()) : new HashSet<>(elements);
    }

    private List<Object> begin(int kind, Collection<?> entries, int width) {
        List<Object> all = new ArrayList<>();
        for (Object entry : entries) {
            room -= width;
            if (room < 0) {
                throw new IllegalArgumentException("too many elements");
            }
            all.add(entry);
        }
        out.putByte(kind).putText("").putInt(width * all.size());
        return all;
    }
}
