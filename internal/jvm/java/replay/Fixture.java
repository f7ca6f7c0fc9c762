package clew.worker;

import clew.wire.Wire;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Saves and restores shared state around each test, as the printed class will. It is a Fixture of package testcase. */
final class Fixture {
    /** The path starts with a static field of the owner, and goes on through instance fields. */
    private record Entry(String owner, String[] path, String type, boolean container) {
        Place find(Linker linker) throws ReflectiveOperationException {
            Place place = new Place(null, linker.field(owner, path[0]));
            for (int i = 1; i < path.length; i++) {
                Object holder = place.get();
                place = new Place(holder, linker.field(holder.getClass().getName().replace('.', '/'), path[i]));
            }
            return place;
        }

        /** Reports whether the field is restored by assigning it, and not by refilling its object. */
        boolean isAssigned() {
            return !container || type.equals(Protocol.MADE_ON_FIRST_USE);
        }
    }

    private record Place(Object holder, Field field) {
        Object get() throws IllegalAccessException {
            return field.get(holder);
        }

        void set(Object value) throws IllegalAccessException {
            field.set(holder, value);
        }
    }

    private final List<Entry> entries = new ArrayList<>();

    /** The default time zone that each test gets, together with the locale US. It is empty if they get neither. */
    private final String fixedZone;

    Fixture(Wire.Reader in) {
        for (boolean container : new boolean[] {false, true}) {
            for (int count = in.getInt(); count > 0; count--) {
                MemberRef field = MemberRef.read(in);
                entries.add(new Entry(field.owner(), field.name().split("\\."), field.descriptor(), container));
            }
        }
        fixedZone = in.getText();
    }

    Object[] save(Linker linker) throws ReflectiveOperationException {
        if (!fixedZone.isEmpty()) {
            Locale.setDefault(Locale.US);
            TimeZone.setDefault(TimeZone.getTimeZone(fixedZone));
        }
        Object[] saved = new Object[entries.size()];
        for (int i = 0; i < saved.length; i++) {
            Entry entry = entries.get(i);
            Place place = entry.find(linker);
            saved[i] = entry.isAssigned() ? place.get() : contentsOf(place.get());
            if (entry.container && entry.isAssigned()) {
                place.set(null);
            }
        }
        return saved;
    }

    void restore(Linker linker, Object[] saved) throws ReflectiveOperationException {
        for (int i = 0; i < saved.length; i++) {
            Entry entry = entries.get(i);
            if (entry.isAssigned()) {
                entry.find(linker).set(saved[i]);
            } else {
                refill(entry.find(linker).get(), saved[i]);
            }
        }
    }

    private static Object contentsOf(Object container) {
        if (container instanceof Map<?, ?> map) {
            return new LinkedHashMap<>(map);
        } else if (container instanceof Collection<?> collection) {
            return new ArrayList<>(collection);
        } else if (container instanceof Number number) {
            return number.longValue();
        } else if (container instanceof AtomicBoolean flag) {
            return flag.get();
        } else if (container instanceof AtomicReference<?> reference) {
            return reference.get();
        } else if (container instanceof CharSequence text) {
            return text.toString();
        } else if (container instanceof ThreadLocal<?> local) {
            local.remove();
            return null;
        }
        int length = Array.getLength(container);
        Object copy = Array.newInstance(container.getClass().getComponentType(), length);
        System.arraycopy(container, 0, copy, 0, length);
        return copy;
    }

    @SuppressWarnings("unchecked")
    private static void refill(Object container, Object saved) {
        if (container instanceof Map<?, ?> map) {
            map.clear();
            ((Map<Object, Object>) map).putAll((Map<?, ?>) saved);
        } else if (container instanceof Collection<?> collection) {
            collection.clear();
            ((Collection<Object>) collection).addAll((Collection<?>) saved);
        } else if (container instanceof AtomicInteger number) {
            number.set(((Long) saved).intValue());
        } else if (container instanceof AtomicLong number) {
            number.set((Long) saved);
        } else if (container instanceof AtomicBoolean flag) {
            flag.set((Boolean) saved);
        } else if (container instanceof AtomicReference<?> reference) {
            ((AtomicReference<Object>) reference).set(saved);
        } else if (container instanceof StringBuilder text) {
            text.replace(0, text.length(), (String) saved);
        } else if (container instanceof StringBuffer text) {
            text.replace(0, text.length(), (String) saved);
        } else if (container instanceof ThreadLocal<?> local) {
            local.remove();
        } else {
            System.arraycopy(saved, 0, container, 0, Array.getLength(saved));
        }
    }
}
