package awkward;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Generic declarations whose erasure accepts more than javac does. */
public class Generics {
    public static class Box<T> {
        public T content;

        public void put(T value) {
            content = value;
        }

        public T get() {
            return content;
        }

        public int weigh(T value) {
            return 1;
        }

        public Object copy() {
            return 7;
        }

        public class Lid<U> {
            public Lid(U label, T[] spares) {}

            public boolean fits(T value) {
                return value == null;
            }
        }
    }

    public static class IntBox extends Box<Integer> {
        public int weigh(Number value) {
            return 2;
        }

        @Override
        public Integer copy() {
            return 8;
        }
    }

    public static class Version implements Comparable<Version> {
        public static final Comparator<Version> ORDER = (a, b) -> 0;

        @Override
        public int compareTo(Version other) {
            return other == null ? 1 : 0;
        }
    }

    public static class Pair<T> implements Comparable<Pair<T>> {
        @Override
        public int compareTo(Pair<T> other) {
            return other == null ? 1 : 0;
        }
    }

    public static class Numbers extends ArrayList<Integer> {
        private static final long serialVersionUID = 1;
    }

    public static <T extends Comparable<T>> boolean same(T a, T b) {
        return a == null || b == null;
    }

    public static <T extends Number & Comparable<T>> int both(T a, T b) {
        return a == null ? 0 : 1;
    }

    public static <T extends Comparable<? super T>> int count(T[] items, T item) {
        return items == null ? -1 : items.length;
    }

    public static <T, U extends T> T first(T a, U b) {
        return a;
    }

    public static <E extends Enum<E>> int ordinal(E constant) {
        return constant.ordinal();
    }

    public static <E extends Enum<E>> int of(E a, E b) {
        return 1;
    }

    public static <E extends Enum<E>> int of(E a, E[] b) {
        return 2;
    }

    @SafeVarargs
    public static <T> int all(T... items) {
        return items.length;
    }

    public static boolean names(List<String> names, Comparable<Long> limit, Comparator<String> order) {
        return names == null;
    }

    public static <T> boolean addable(Collection<T> items, T item) {
        return items == null;
    }

    public static <T extends Comparable<? super T>> boolean sorted(Iterable<T> items) {
        return items == null;
    }

    public static <V> int fill(Collection<? extends Comparable<String>> names, V value) {
        return 1;
    }

    public static int fill(Numbers numbers, String value) {
        return 2;
    }

    public static <E extends Exception> void declares(int x) throws E {}
}
