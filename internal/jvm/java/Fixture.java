package clew.worker;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Saves and restores static fields around each test, as the printed class will. */
final class Fixture {
    private record Static(String owner, String name, boolean container) {}

    private final List<Static> statics = new ArrayList<>();

    Fixture(ByteBuffer in) {
        for (boolean container : new boolean[] {false, true}) {
            for (int count = in.getInt(); count > 0; count--) {
                statics.add(new Static(Wire.text(in), Wire.text(in), container));
                Wire.text(in);
                in.get();
            }
        }
    }

    Object[] save(Linker linker) throws ReflectiveOperationException {
        Object[] saved = new Object[statics.size()];
        for (int i = 0; i < saved.length; i++) {
            Static field = statics.get(i);
            Object value = linker.field(field.owner, field.name).get(null);
            if (field.container && value instanceof Number number) {
                value = number.longValue();
            } else if (field.container) {
                value = value instanceof Map<?, ?> map ? new LinkedHashMap<>(map) : new ArrayList<>((Collection<?>) value);
            }
            saved[i] = value;
        }
        return saved;
    }

    @SuppressWarnings("unchecked")
    void restore(Linker linker, Object[] saved) throws ReflectiveOperationException {
        for (int i = 0; i < saved.length; i++) {
            Static field = statics.get(i);
            if (!field.container) {
                linker.field(field.owner, field.name).set(null, saved[i]);
                continue;
            }
            Object container = linker.field(field.owner, field.name).get(null);
            if (container instanceof AtomicInteger number) {
                number.set(((Long) saved[i]).intValue());
            } else if (container instanceof AtomicLong number) {
                number.set((Long) saved[i]);
            } else if (container instanceof Map<?, ?> map) {
                map.clear();
                ((Map<Object, Object>) map).putAll((Map<?, ?>) saved[i]);
            } else {
                ((Collection<?>) container).clear();
                ((Collection<Object>) container).addAll((Collection<?>) saved[i]);
            }
        }
    }
}
