package claims;

import java.sql.*;
import java.util.*;

/** A deliberate guard on an argument or the receiver is a precondition. */
public class Guards {
    @interface Service {}

    @interface Autowired {}

    private static boolean ready;
    private static int calls;
    private static final Map<String, Integer> REGISTRY = new HashMap<>();
    private static final Map<Integer, String> TABLE = new HashMap<>();

    static { TABLE.put(1, "one"); }

    static void start() { ready = true; REGISTRY.put("a", 1); }
    private static void check(boolean condition) { if (!condition) throw new IllegalStateException(); }

    public static void holdsOwnThrow(int x) { if (x < 0) throw new IllegalStateException("negative"); assert x >>> 31 == 0; }
    public static void holdsHelper(int x) { check(x != 0); x = 10 / x; }
    public static int holdsRequired(String s) { return java.util.Objects.requireNonNull(s, "s").length(); }
    public static int holdsExactSum(int a, int b) { return Math.addExact(a, b); }
    public static int holdsArgumentsGuard(Tag tag) { return tag == null ? 0 : tag.name.length(); }
    public static void openCounted(int x) { calls++; check(x > 0); }
    public static void openTable(int x) { check(TABLE.containsKey(x)); }

    public static int failsDereference(String s) { return s.length(); }
    public static void failsPastGuard(int x) { check(x > 0); assert x + 1 > 0; }
    public static void failsThrownAssertion(int x) { if (x == 3) throw new AssertionError("three"); }
    public static int failsThroughFinally(int x) {
        try { return 1 / x; } finally { try { check(false); } catch (IllegalStateException e) { x = 0; } }
    }
    public static void failsWithNoInput() { throw new IllegalStateException(); }
    public static void failsUnlessStarted(int x) { if (!ready) throw new IllegalStateException(); }
    public static void failsUnlessRegistered(String key) { check(REGISTRY.containsKey(key)); }

    public static final class Tag {
        private final String name;

        public Tag(String name) { this.name = java.util.Objects.requireNonNull(name, "name is required"); }

        public void holdsReceiver() { check(!name.isEmpty()); }
    }

    public abstract static class StoreException extends RuntimeException {}

    public interface Store { int count() throws StoreException; }

    @Service
    public static class Catalog {
        private final Store store;
        @Autowired private Store spare;

        public Catalog(Store store) { this.store = store; }

        public int openSize() { return store.count() + spare.count(); }
    }

    public static class Counter {
        private final javax.sql.DataSource source;

        public Counter(javax.sql.DataSource source) { this.source = source; }

        public int openWrapped() {
            try (Connection c = source.getConnection()) { return c.getHoldability(); } catch (SQLException e) { throw new IllegalStateException(e); }
        }
    }
}
