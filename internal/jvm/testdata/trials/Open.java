package trials;

import java.io.IOException;
import java.util.function.Supplier;

/** Types that leave methods to a stub, and members that only their own package can use. */
public class Open {
    interface Store<T> {
        T swap(T value);

        default int size() {
            return 7;
        }
    }

    interface Texts {
        String swap(String value);
    }

    /** No class file holds a bridge between the two. */
    interface Both extends Store<String>, Texts {}

    abstract static class Eager {
        final double seen;

        Eager(long a, double b, String c) throws IOException {
            seen = a + b + c.length() + first();
        }

        abstract int first() throws IOException;

        protected abstract long wide(long a, double b, Object c);

        abstract char letter();

        abstract void nothing();

        @Override
        public abstract String toString();

        String all() throws IOException {
            nothing();
            return seen + " " + first() + first() + " " + wide(0, 0, null) + (int) letter() + " " + toString();
        }
    }

    private final int fixed = Integer.parseInt("1");
    private String hidden;

    Open() {}

    protected String state() {
        return fixed + hidden;
    }

    static String both(Both both) {
        Store<String> store = both;
        Texts texts = both;
        return store.swap("") + texts.swap("") + store.swap("") + store.size();
    }

    static String name(Supplier<?> supplier) {
        return supplier.getClass().getName();
    }
}
