package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.AccessKind;
import clew.worker.Protocol.CheckKind;
import clew.worker.Protocol.ValueKind;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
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

/** Evaluates a test's checks (see package testcase) and records their values. An instance records one collection. */
final class Checks {
    private static final String OBJECT = "Ljava/lang/Object;";

    private final Wire.Writer out = new Wire.Writer();
    private int room = Protocol.MAX_CONTENTS;

    private Checks() {}

    static Wire.Writer readAll(Wire.Reader in, Linker linker, Replay replay) throws ReflectiveOperationException {
        int count = in.getInt();
        Wire.Writer values = new Wire.Writer().putInt(count);
        for (int i = 0; i < count; i++) {
            Wire.Reader check = new Wire.Reader(in.getBytes());
            try {
                // A check that calls a mock is dropped, or else the stubbing that a test needs would depend on which checks it keeps.
                int before = replay.calls.count();
                Wire.Writer value = read(check, linker, replay);
                values.put(replay.calls.count() == before ? value : Values.none());
            } catch (InvocationTargetException | RuntimeException | LinkageError | StackOverflowError unreadable) {
                values.put(Values.none());
            }
        }
        return values;
    }

    private static Wire.Writer read(Wire.Reader in, Linker linker, Replay replay) throws ReflectiveOperationException {
        Object[] results = replay.results;
        int kind = in.getInt();
        int root = in.getInt();
        int same = in.getInt();
        Object value = root == Protocol.NO_STEP ? null : results[root];
        String type = OBJECT;
        for (int links = in.getInt(); links > 0; links--) {
            int access = in.getInt();
            MemberRef member = MemberRef.read(in);
            Object[] args = Values.readAll(in, linker, results);
            if (value == null && !member.isStatic()) {
                return Values.none();
            }
            if (kind == CheckKind.OF_CALLS) {
                return replay.calls.argumentLists(root, member);
            }
            value = switch (access) {
                case AccessKind.BY_CALL ->
                        Linker.call(linker.callable(member.owner(), member.name(), member.descriptor(), member.isStatic()), value, args);
                case AccessKind.BY_FIELD -> linker.field(member.owner(), member.name()).get(value);
                case AccessKind.BY_INDEX -> Array.get(value, (Integer) args[0]);
                case AccessKind.BY_LENGTH -> Array.getLength(value);
                case AccessKind.BY_ARGUMENT -> replay.calls.argument(root, member, args);
                case AccessKind.BY_INSPECTION -> replay.surroundings.inspect(value, member.name(), args);
                default -> throw new NoSuchMethodException("unknown kind of access");
            };
            type = member.resultType();
        }
        if (kind == CheckKind.OF_IDENTITY) {
            return Values.record(value == results[same], "Z");
        }
        if (kind == CheckKind.OF_EQUALITY) {
            return Values.record(results[same].equals(value) && value.equals(results[same]), "Z");
        }
        if (kind != CheckKind.OF_CONTENTS) {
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
            for (Object element : begin(ValueKind.MAP, map.entrySet(), 2)) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
                copy.put(copy(entry.getKey()), copy(entry.getValue()));
            }
            return copy.isEmpty() ? Collections.emptyMap() : copy;
        }
        if (!(value instanceof List || value instanceof Set)) {
            throw new IllegalArgumentException("no literal stands for this");
        }
        List<Object> elements = begin(value instanceof List ? ValueKind.LIST : ValueKind.SET, (Collection<?>) value, 1);
        for (int i = 0; i < elements.size(); i++) {
            elements.set(i, copy(elements.get(i)));
        }
        // Use the classes that a printed test would: the equals of each calls other methods of the subject's collection.
        if (elements.isEmpty()) {
            return value instanceof List ? Collections.emptyList() : Collections.emptySet();
        }
        return value instanceof List ? Arrays.asList(elements.toArray()) : new HashSet<>(elements);
    }

    /** Records the start of a collection whose entries are {@code width} values each, and returns the entries. */
    private List<Object> begin(int kind, Collection<?> entries, int width) {
        List<Object> all = new ArrayList<>();
        for (Object entry : entries) {
            room -= width;
            if (room < 0) {
                throw new IllegalArgumentException("too many elements");
            }
            all.add(entry);
        }
        out.putInt(kind).putText("").putInt(width * all.size());
        return all;
    }
}
