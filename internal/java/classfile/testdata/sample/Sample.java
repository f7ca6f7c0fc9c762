package p;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

@Sample.Tag(names = {"a", "b"}, state = Thread.State.NEW, nested = @Deprecated(since = "1"))
public abstract sealed class Sample<T> implements Runnable permits Sample.Only {
    static final int INT = -70000;
    static final long LONG = Long.MIN_VALUE + 1;
    static final float FLOAT = -1.5f;
    static final double DOUBLE = 0.1;
    static final String TEXT = "a\0\u00e9\u20ac\ud83d\ude00\ud800";

    @Deprecated protected volatile List<T> gr\u00f6\ud835\udc00e;

    @interface Tag {
        String[] names();
        Thread.State state();
        Deprecated nested();
    }

    static final class Only extends Sample<String> {
        @Override public void run() {}
    }

    record Pair(int left, List<String> right) {}

    @Deprecated
    native <E> void generic(E... items) throws IOException;

    int named(long first, double second, String third) {
        try {
            int local = third.length();
            return local;
        } catch (IllegalStateException e) {
            return 0;
        }
    }

    static Supplier<Object> reference(int only) {
        return Object::new;
    }

    Object local() {
        return new Object() {};
    }
}
