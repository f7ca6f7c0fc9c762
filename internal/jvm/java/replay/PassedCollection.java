package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.ValueKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One of the JDK's lists, sets or maps, with the elements that it had when it was passed to a mock. */
record PassedCollection(Object collection, List<Object> elements, Wire.Writer recorded) {
    /** Returns null unless the argument is a small collection, and the function can record each of its elements. */
    static PassedCollection of(Object argument, Class<?> parameter, Function<Object, Wire.Writer> record) {
        List<Object> elements = elementsOf(argument);
        if (elements == null) {
            return null;
        }
        int kind = argument instanceof List ? ValueKind.LIST : argument instanceof Set ? ValueKind.SET : ValueKind.MAP;
        Wire.Writer out = Wire.tagged(kind).putText(parameter.descriptorString()).putInt(elements.size());
        for (Object element : elements) {
            // In a set or a map, an object's own hashCode would decide whether a copy is equal.
            Wire.Writer value = kind == ValueKind.LIST || Values.isLiteral(element) ? record.apply(element) : null;
            if (value == null) {
                return null;
            }
            out.put(value);
        }
        return new PassedCollection(argument, elements, out);
    }

    /** Mockito matches a stubbing when the call is made and a verification at the end, so one value serves both only if this holds. */
    boolean isUnchanged() {
        List<Object> now = elementsOf(collection);
        boolean same = now != null && now.size() == elements.size();
        for (int i = 0; same && i < now.size(); i++) {
            same = now.get(i) == elements.get(i);
        }
        return same;
    }

    private static List<Object> elementsOf(Object value) {
        if (value == null || !value.getClass().getName().startsWith("java.util.") || value.getClass().getName().contains("IdentityHashMap")) {
            return null;
        }
        try {
            if (value instanceof Map<?, ?> map && 2 * map.size() <= Protocol.MAX_CONTENTS) {
                List<Object> elements = new ArrayList<>();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    elements.add(entry.getKey());
                    elements.add(entry.getValue());
                }
                return elements;
            }
            boolean fits = (value instanceof List || value instanceof Set) && ((Collection<?>) value).size() <= Protocol.MAX_CONTENTS;
            return fits ? new ArrayList<>((Collection<?>) value) : null;
        } catch (RuntimeException staleView) {
            return null;
        }
    }
}
