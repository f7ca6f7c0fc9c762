import java.io.IOException;

/** Exceptions, explicit and implicit, and the statements that handle them. */
public class Throwing {
    private static final class Resource implements AutoCloseable {
        private final StringBuilder log;
        private final boolean fails;
        Resource(StringBuilder log, boolean fails) { this.log = log.append('('); this.fails = fails; }
        @Override public void close() throws IOException {
            log.append(')');
            if (fails) throw new IOException("close");
        }
        synchronized int divide(int n) { return 6 / n; }
    }

    public static int implicit(int[] a, int i, int d) {
        int r = -1;
        try {
            r = a[i];
            r = r / d;
            r = new int[r % 9].length;
        } catch (NullPointerException | NegativeArraySizeException e) {
            r += 100;
        } catch (IndexOutOfBoundsException e) {
            r += 200;
        } catch (RuntimeException e) {
            r += 300;
        }
        return r;
    }
    public static String messages(int i) {
        try {
            Object[] a = new String[i % 4];
            a[6 / i] = i;
            return "";
        } catch (RuntimeException e) {
            return e.toString();
        }
    }
    public static int cast(String s, int[] a, boolean first) {
        Object o = first ? s : a;
        return (Integer) o == null ? 1 : 2;
    }
    public static boolean[] instances(int which, String s) {
        Object o = new Object[] {s, new int[0], new String[0][0], 1, new Integer[0], null}[which];
        return new boolean[] {
            o instanceof CharSequence, o instanceof Object[], o instanceof Cloneable, o instanceof Comparable<?>[],
            o instanceof long[], o instanceof Object[][], o instanceof java.io.Serializable[], o instanceof Number,
        };
    }
    public static int arrayStore(String s) {
        Object[] a = new Integer[1];
        a[0] = s;
        return a.length;
    }
    public static void explicit(int n) throws Exception {
        Exception e = n == 0 ? null : new IOException();
        assert n != 3 : "three";
        if (n < 2) throw e;
        if (n == 2) throw new StackOverflowError();
    }
    @SuppressWarnings("finally")
    public static int nestedFinally(int n) {
        int r = 0;
        for (int i = 0; i < 3; i++) {
            try {
                try {
                    if (n == i) continue;
                    if (n == 3) return r;
                    r += 10 / (n - 4);
                } finally {
                    r = r * 2 + 1;
                    if (n < 0) break;
                }
            } finally {
                if (n == 5) return -r;
            }
        }
        return r;
    }
    public static String resources(boolean first, boolean second, int n) {
        StringBuilder log = new StringBuilder();
        try (Resource a = new Resource(log, first); Resource b = n == 1 ? null : new Resource(log, second)) {
            log.append(a.divide(n) > b.divide(2) ? 'x' : 'y');
        } catch (IOException | RuntimeException e) {
            log.append(e.getClass().getSimpleName()).append(e.getSuppressed().length);
        }
        return log.toString();
    }
    public static int locked(int[] lock, int n) {
        synchronized (lock) {
            synchronized (Throwing.class) {
                return 12 / n;
            }
        }
    }
    public static int unwinds(int depth) {
        try {
            return descend(depth & 15);
        } catch (IllegalStateException e) {
            int causes = 0;
            for (Throwable t = e; t != null; t = t.getCause()) causes++;
            return causes;
        }
    }
    private static int descend(int depth) {
        try {
            return depth == 0 ? 1 / depth : descend(depth - 1);
        } catch (RuntimeException e) {
            throw depth % 2 == 0 ? new IllegalStateException(e) : e;
        }
    }
}
