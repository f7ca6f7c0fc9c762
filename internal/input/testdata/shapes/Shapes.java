package shapes;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** One method for each kind of input. */
public class Shapes<T extends Comparable<T>> implements Iterable<T> {
    public enum Size { SMALL, LARGE }

    public record Link(int key, Link next) {}

    public abstract static class Base {
        protected Base(long seed) {}

        public abstract String name();
    }

    private T last;

    public void put(T item) {
        last = item;
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return last != null;
            }

            @Override
            public T next() {
                return last;
            }
        };
    }

    public static int numbers(boolean z, byte b, char c, long j, float f, double d, Integer box) {
        return z && b > c && j > f && d < box ? 1 : 0;
    }

    public static int arrays(int[] a, int[] b, double[][] grid, String[] words) {
        return a == b || a[0] > grid[0][0] || words[0].isEmpty() ? 1 : 0;
    }

    public static int objects(Link link, Size size, Object any, java.time.LocalDate day) {
        return link.next() == null || size == Size.LARGE || any instanceof Link || day.getYear() > 2000 ? 1 : 0;
    }

    public static int collections(List<? extends Link> links, Map<String, List<Size>> sizes) {
        return links.size() > sizes.size() ? 1 : 0;
    }

    public static int stubs(IntSupplier supplier, Base base) {
        try {
            return supplier.getAsInt() < supplier.getAsInt() ? base.name().length() : 0;
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    static int packaged(int x) {
        return x;
    }
}
