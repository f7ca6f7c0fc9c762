package wiring;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Collaborators whose methods are awkward to stub. */
public final class Ports {
    private Ports() {}

    public @interface Inject {}

    public @interface PostConstruct {}

    public enum Level { LOW, HIGH }

    public static class Item {
        private String name;
        private int count;

        public String getName() { return name; }

        public void setName(String name) { this.name = name; }

        public int getCount() { return count; }

        public void setCount(int count) { this.count = count; }
    }

    public interface Store<T, K> {
        <S extends T> S save(S entity);

        Optional<T> find(K key);

        List<? extends T> all();

        Long count();
    }

    public interface Items extends Store<Item, Long> {
        default boolean isKnown(long key) { return find(key).isPresent(); }
    }

    public interface Log {
        void write(String text);

        void write(Object thing);

        void write(int code);

        void write(Level level, String format, Object... args);

        boolean accepts(Level level);

        boolean accepts(String name);
    }

    public interface Wire {
        byte[] fetch(String path, Map<String, String> headers) throws IOException;

        <T> T read(String path, Class<T> type);

        <T> List<T> query(String text, Function<String, T> mapper, Object... args);

        CompletableFuture<Integer> later(double weight);

        Duration delay();

        Wire with(char flag);

        void close() throws IOException;
    }

    public static class Mailer {
        public Mailer(String host) { throw new IllegalStateException("no route to " + host); }

        public short send(String to, List<String> lines) { throw new IllegalStateException(); }
    }
}
