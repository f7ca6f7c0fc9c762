package awkward;

import java.io.IOException;
import java.io.Reader;
import java.util.AbstractMap;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Parameters that only a lambda or an anonymous class can fill, and objects that take several calls to make. */
public class Stubs {
    public interface Store<T> {
        T swap(T value) throws IOException;
    }

    public interface Texts {
        String swap(String value);
    }

    public interface Both extends Store<String>, Texts {}

    public interface Keyed<K> extends Store<List<K>>, Comparable<Keyed<K>> {}

    public interface Sorter<T extends Comparable<T>> {
        T least(T a, T b);
    }

    public interface Finder {
        <T extends CharSequence> T find(Class<T> type, Object... keys);
    }

    public interface Risky<E extends Exception> {
        byte run(char c, long n) throws E;
    }

    public interface Shape extends Cloneable {
        Object clone();
    }

    /** Its members hide the names that a test would choose. */
    public abstract static class Eager<T extends Number> {
        public static class List {}

        protected String text = "inherited";
        protected int firstCalls;
        private final int seen;

        protected Eager(T start) throws IOException {
            seen = first() + (start == null ? 0 : 100);
        }

        protected abstract int first() throws IOException;

        public abstract String label(java.util.List<T> items);

        public abstract void close();

        public String all() throws IOException {
            close();
            return seen + " " + first() + " " + first() + label(null);
        }
    }

    public abstract class Part {
        public abstract short size();
    }

    public static class Builder {
        private int total;

        public Builder add(int n) {
            total = total * 10 + n;
            return this;
        }

        public Builder named(String name) {
            total += name == null ? 0 : name.length();
            return this;
        }

        /** Unlike the others, this leaves its receiver as it was. */
        public Builder with(int n) {
            return new Builder().add(total).add(n);
        }

        public int next() {
            return ++total;
        }

        public Stubs build() {
            Stubs stubs = new Stubs();
            stubs.total = total;
            return stubs;
        }
    }

    private int total;
    private final List<String> names = null;

    public static Builder builder() {
        return new Builder();
    }

    protected int total() {
        return total + (names == null ? 0 : names.size());
    }

    public static int minus(int a, int b) {
        return a - b;
    }

    public static String both(Both both) throws IOException {
        Store<String> store = both;
        return store.swap("") + ((Texts) both).swap("") + store.swap("");
    }

    public static boolean keyed(Keyed<String> keyed) throws IOException {
        return keyed.compareTo(keyed) < keyed.compareTo(null) || keyed.swap(null) == null;
    }

    public static <T extends Comparable<T>> boolean least(Sorter<T> sorter, T a) {
        return sorter.least(a, a) == null;
    }

    public static boolean find(Finder finder, Class<? extends CharSequence> type) {
        return finder.find(type) == null;
    }

    public static <E extends Exception> int risk(Risky<E> risky) throws E {
        return risky.run('a', 1) + risky.run('b', 2);
    }

    public static String eager(Eager<?> eager) throws IOException {
        return eager.all();
    }

    public static boolean others(Shape shape, Part part, AbstractMap<String, ?> map, Comparator<? super String> order) {
        return shape != null && shape.clone() == null || part != null && part.size() > 0 || order != null && order.compare("a", "b") > 0;
    }

    public static long count(List<Integer> items, Predicate<? super Integer> allowed) {
        return items.stream().filter(allowed).count();
    }

    public static <T, R> boolean map(Supplier<? extends T> source, Function<? super T, R> step, Runnable after) {
        after.run();
        return step.apply(source.get()) == null;
    }

    public static int drain(Iterator<String> words) {
        int n = 0;
        for (; n < 5 && words.hasNext(); n++) {
            words.next();
        }
        return n;
    }

    public static int read(Reader in, Optional<Integer> offset) throws IOException {
        return in.read() + offset.orElse(0);
    }

    public static String key(Map.Entry<String, Integer> entry, Class<?> type) {
        return entry.getKey() + type.getSimpleName();
    }
}
