import java.util.*;
import java.util.function.IntUnaryOperator;

/** What the tests of limits, statics and linking call, and the benchmarks. Each takes an int and gives one. */
public class Trials {
    static int spin(int n) { while (true) n++; }
    static int lookUpAfterStore(int n) {
        int[] cells = new int[100];
        for (int i = 0; i < cells.length; i++) cells[i] = i;
        cells[n & 63] = -1;
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += cells[(n & 63) + 2];
        return sum;
    }
    static int count(int n) { int i = 0; while (i < n) i++; return i; }
    static int copyForEver(int n) { int[] a = new int[n]; while (true) System.arraycopy(a, 0, a, 0, a.length); }
    static int catchAll(int n) { while (true) try { spin(n); } catch (Throwable e) { return 1; } }
    static int recurse(int n) { return n == 0 ? 0 : 1 + recurse(n - 1); }
    static int recurseByLambda(int n) { IntUnaryOperator f = Trials::recurseByLambda; return f.applyAsInt(n); }
    static int allocate(int n) { return new long[n].length; }
    static int allocateGrid(int n) { return new int[n][n][n].length; }
    static int hoard(int n) { Object[] last = null; while (true) last = new Object[] {last}; }
    static int doubleText(int n) { String s = "ab"; while (true) s += s; }
    static int sleep(int n) throws InterruptedException { Thread.sleep(n); return n; }

    static final class State {
        static int count = 10;
        static final int[] CELLS = {100};
        static final List<Integer> LIST = new ArrayList<>(List.of(1));
        static Object last;
    }
    static int read(int n) { return State.count + State.CELLS[0] + State.LIST.size() + (State.last == null ? 0 : 1000); }
    static int write(int n) {
        State.count += n;
        State.CELLS[0] += n;
        State.LIST.add(n);
        State.last = new int[1];
        return read(n);
    }
    static int writeAndSpin(int n) { return spin(write(n)); }
    static final class Late { static int seen = 5; }
    static int writeAndInitialize(int n) { return write(n) + Late.seen; }

    static class Throws { static int n = 1 / Integer.parseInt("0"); }
    static final class Heir extends Throws { static int m; }
    static final class Endless { static int n = spin(0); }
    static final class Slow { static int n = count(100_000); }
    static final class Hen { static int n = Egg.n + 1; }
    static final class Egg { static int n = Hen.n + 10; }
    static int throwing(int n) { return Throws.n; }
    static int heir(int n) { return Heir.m; }
    static int endless(int n) { return Endless.n; }
    static int slow(int n) { return Slow.n; }
    static int hen(int n) { return Hen.n * 100 + Egg.n; }
    static int egg(int n) { return Egg.n * 100 + Hen.n; }

    /** A class whose initializer hands out access to it, and then fails. */
    static final class Leaky { static int n = 3; static { peek(0); n = 1 / (n - 3); } static int get() { return 4; } }
    static int peek(int n) { return n == 0 ? Leaky.n + Leaky.get() : n == 1 ? Leaky.n : Leaky.get(); }

    static class Missing extends RuntimeException { private static final long serialVersionUID = 1; static int n; }
    static final class Orphan extends Missing { private static final long serialVersionUID = 1; }
    static int missing(int n) { return n > 0 ? Missing.n : n; }
    static int orphan(int n) { return new Orphan().hashCode(); }
    static int catchMissing(int n) { try { return 1 / n; } catch (ArithmeticException e) { return -1; } catch (Missing e) { return -2; } }
    static native int foreign(int n);
    static int clock(int n) { return (int) System.nanoTime(); }
    static int identity(int n) { return new Object().hashCode(); }
    enum Suit { CLUBS, HEARTS }
    static final class Early {
        static final Random DICE = new Random(), LOADED = new Random(1);
        static final long START = System.nanoTime();
        static final Set<Suit> SUITS = new HashSet<>(Arrays.asList(Suit.values()));
    }
    static int dice(int n) { return Early.DICE.nextInt(6); }
    static int loadedDice(int n) { return Early.LOADED.nextInt(6); }
    static int start(int n) { return (int) Early.START; }
    static int secure(int n) { return new java.security.SecureRandom().nextInt(); }
    static int local(int n) { return java.util.concurrent.ThreadLocalRandom.current().nextInt(); }
    static int stack(int n) { return new Exception().getStackTrace().length; }
    static int enumHash(int n) { return Early.SUITS.contains(Suit.CLUBS) ? Suit.CLUBS.hashCode() : 0; }
    static int earlyOrder(int n) { return Early.SUITS.iterator().next().ordinal(); }
    /** Bits 0 to 2 pick a table, bit 3 adds a second key, and bit 4 iterates. */
    static int table(int n) {
        Map<Object, Integer> map = List.<Map<Object, Integer>>of(new HashMap<>(), new java.util.concurrent.ConcurrentHashMap<>(),
            new IdentityHashMap<>(), new WeakHashMap<>(), new Hashtable<>(), new LinkedHashMap<>()).get(n & 7);
        map.put(Suit.HEARTS, 1);
        if ((n & 8) != 0) map.put(List.of(new Object()), 1);
        return (n & 16) != 0 ? map.values().iterator().next() : map.get(Suit.HEARTS);
    }
    static int message(int n) { return new Exception(new StringBuilder("bad ").append(n).append(" or ") + "" + -n + '!').getCause() == null ? 1 : 0; }
    static int lookUp(int n) { return new HashMap<>(Map.of(10, 1, 20, 2, 30, 3)).getOrDefault(n, 0); }
    static int sine(int n) { return (int) Math.sin(n); }

    static int arrays(int n) {
        int[] a = new int[n];
        for (int i = 1; i < n; i++) a[i] = a[i - 1] * 31 + i;
        int sum = 0;
        for (int x : a) sum += x;
        return sum;
    }
    static int calls(int n) { return n < 2 ? n : calls(n - 1) + calls(n - 2); }
    static int collections(int n) {
        List<Integer> list = new ArrayList<>();
        Map<Integer, Integer> map = new HashMap<>();
        for (int i = 0; i < n; i++) list.add(i * 7 % 300);
        for (int x : list) map.merge(x, 1, Integer::sum);
        return map.size();
    }
}
