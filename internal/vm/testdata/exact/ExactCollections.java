import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.*;
import java.util.stream.*;

/** Arrays, collections, streams and atomics. */
public class ExactCollections {
    private enum Suit { CLUBS, HEARTS }

    private static Map<Object, Integer> table(int kind) {
        return switch (kind & 3) {
            case 0 -> new HashMap<>();
            case 1 -> new LinkedHashMap<>();
            case 2 -> new ConcurrentHashMap<>();
            default -> new Hashtable<>();
        };
    }

    // Each use makes the key anew, so that the table must call equals.
    private static Object[] exercise(Map<Object, Integer> map, Supplier<Object> key) {
        map.put(1000, 1000);
        return new Object[] {
            map.put(key.get(), 1001), map.put(key.get(), 1002), map.get(key.get()), map.containsKey(key.get()), map.putIfAbsent(key.get(), 3), map.replace(key.get(), 1004),
            map.replace(key.get(), 1004, 1005), map.containsValue(1005), map.computeIfAbsent(key.get(), k -> 6), map.computeIfPresent(key.get(), (k, v) -> v + 1),
            map.compute(key.get(), (k, v) -> v + 1), map.merge(key.get(), 1, Integer::sum), map.remove(key.get(), 7), map.remove(key.get()), map.size(),
        };
    }
    public static Object[] withNumbers(byte kind, long key) { return exercise(table(kind), () -> key); }
    public static Object[] withStrings(byte kind, String key) { return exercise(table(kind), () -> new String(key)); }
    public static Object[] withLists(byte kind, int key) { return exercise(table(kind), () -> List.of(key)); }
    public static Object[] crowded(byte gone) {
        Map<Long, Integer> map = new HashMap<>(64);
        for (long i = 1; i < 20; i++) map.put(i * 7 % 20 * 0x100000001L, (int) i);
        return new Object[] {map.put(gone * 0x100000001L, 0), map.get(3 * 0x100000001L), map.remove(gone * 0x100000001L)};
    }
    public static int grown(byte kind, byte count) {
        Map<Object, Integer> map = table(kind);
        for (int i = 0; i < (count & 31); i++) map.put(i, i);
        int sum = 0;
        for (Map.Entry<Object, Integer> e : map.entrySet()) sum = sum * 31 + e.getValue();
        return sum;
    }
    public static String walked(byte kind, int key) {
        Map<Object, Integer> map = table(kind);
        map.putAll(new TreeMap<>(Collections.singletonMap(key, 1)));
        map.put("b", 2);
        map.replaceAll((k, v) -> v + 1);
        StringBuilder all = new StringBuilder(map.toString());
        map.forEach((k, v) -> all.append(k));
        map.keySet().forEach(all::append);
        map.values().forEach(all::append);
        map.entrySet().forEach(all::append);
        for (Object k : map.keySet()) all.append(k);
        for (Object v : map.values()) all.append(v);
        return all + Arrays.toString(map.keySet().toArray()) + Arrays.toString(map.values().toArray()) + map.values().stream().mapToInt(v -> v).sum();
    }
    public static boolean[] fixed(long key) {
        return new boolean[] {
            Set.of(1L, 128L, 1000L).contains(key), Map.of(1L, 1, 128L, 2, 1000L, 3).containsKey(key), Set.of(1L).contains(key), Map.of(1L, 1).containsKey(key),
            List.of().contains(key), Set.of().contains(key), Map.of().containsKey(key), List.copyOf(List.of(1L, 2L, 3L)).contains(key), Stream.empty().toList().isEmpty(),
            Collections.emptyList().contains(key), Collections.emptyMap().containsKey(key), Collections.emptySet().iterator().hasNext(),
        };
    }
    public static int[] byIdentity(boolean first) {
        Object one = new Object(), other = new Object();
        Map<Object, Integer> same = new IdentityHashMap<>(), hashed = new HashMap<>();
        same.put(one, 1);
        hashed.put(one, 2);
        hashed.put(Suit.CLUBS, 3);
        Map<Suit, Integer> suits = new EnumMap<>(Suit.class);
        suits.put(Suit.valueOf("HEARTS"), EnumSet.allOf(Suit.class).size());
        return new int[] {same.getOrDefault(first ? one : other, 0), hashed.getOrDefault(first ? one : Suit.CLUBS, 0), suits.get(Suit.HEARTS)};
    }

    public static String sorted(int[] values) {
        List<Integer> list = new ArrayList<>();
        for (int v : values) list.add(v);
        Collections.sort(list);
        list.sort(Comparator.<Integer>reverseOrder().thenComparing(Comparator.naturalOrder()));
        Integer[] boxed = list.toArray(new Integer[0]);
        Arrays.sort(boxed);
        Arrays.sort(values);
        return "" + new TreeSet<>(list).descendingSet() + new PriorityQueue<>(list).peek() + new LinkedList<>(list) + new ArrayDeque<>(list) + new Vector<>(list) + Arrays.toString(boxed)
            + new CopyOnWriteArrayList<>(list) + Arrays.toString(values) + Arrays.hashCode(values) + BitSet.valueOf(new long[] {values.length});
    }
    public static int[] compared(byte[] a, byte[] b) { return new int[] {Arrays.mismatch(a, b), Arrays.compare(a, b), Arrays.equals(a, b) ? 1 : 0, Arrays.hashCode(a)}; }
    public static boolean[] equalArrays(long a, long b) {
        return new boolean[] {
            Arrays.equals(new boolean[9], new boolean[] {a > b, false, false, false, false, false, false, false, false}),
            Arrays.equals(new short[] {0, 0, 0, 0, (short) a}, new short[] {0, 0, 0, 0, (short) b}), Arrays.equals(new char[] {0, 0, 0, 0, (char) a}, new char[] {0, 0, 0, 0, (char) b}),
            Arrays.equals(new byte[9], new byte[] {0, 0, 0, 0, 0, 0, 0, 0, (byte) a}), Arrays.equals(new int[] {0, 0, (int) a}, new int[] {0, 0, (int) b}), Arrays.equals(new long[] {0, a}, new long[] {0, b}),
            Arrays.equals(new float[] {0, 0, a}, new float[] {0, 0, b}), Arrays.equals(new double[] {0, a}, new double[] {0, b}),
        };
    }
    public static int[] copied(int[] a, byte from, byte count) {
        int[] b = Arrays.copyOf(a.clone(), 12);
        System.arraycopy(b, from, b, 1, count);
        return b;
    }
    public static String filled(long n, byte from, byte to) {
        boolean[] z = new boolean[4]; byte[] b = new byte[4]; short[] s = new short[4]; char[] c = new char[4]; int[] i = new int[4]; long[] l = new long[4];
        float[] f = new float[4]; double[] d = new double[4]; Object[] o = new Long[4];
        Arrays.fill(z, true); Arrays.fill(b, (byte) 1); Arrays.fill(s, (short) 1); Arrays.fill(c, 'c'); Arrays.fill(i, 1); Arrays.fill(l, 1);
        Arrays.fill(f, 1); Arrays.fill(d, 1); Arrays.fill(o, 1L);
        Arrays.fill(z, from, to, false); Arrays.fill(b, from, to, (byte) n); Arrays.fill(s, from, to, (short) n); Arrays.fill(c, from, to, (char) n);
        Arrays.fill(i, from, to, (int) n); Arrays.fill(l, from, to, n); Arrays.fill(f, from, to, n); Arrays.fill(d, from, to, n); Arrays.fill(o, from, to, n);
        return Arrays.deepToString(new Object[] {z, b, s, c, i, l, f, d, o});
    }

    public static String streams(int[] values) {
        List<Integer> list = Arrays.stream(values).boxed().collect(Collectors.toList());
        return "" + IntStream.of(values).map(v -> v / 2).distinct().sorted().limit(5).skip(1).sum() + IntStream.of(values).max() + IntStream.of(values).asLongStream().min()
            + IntStream.of(values).average().isPresent() + list.stream().anyMatch(v -> v > 1) + list.stream().allMatch(v -> v > 1) + IntStream.of(values).noneMatch(v -> v > 1)
            + list.stream().filter(v -> v < 0).findFirst() + list.stream().findAny() + IntStream.of(values).findFirst() + list.stream().map(String::valueOf).collect(Collectors.joining(","))
            + list.stream().collect(Collectors.toSet()).size() + list.stream().flatMap(v -> Stream.of(v, v)).reduce(0, Integer::sum) + list.stream().sorted().toList()
            + list.stream().collect(Collectors.partitioningBy(v -> v > 0, Collectors.counting())) + list.stream().collect(Collectors.toMap(v -> v, v -> 1, Integer::sum)).size()
            + LongStream.rangeClosed(1, values.length).toArray().length + DoubleStream.of(1, 2).sum() + Stream.iterate(1, v -> v * 2).takeWhile(v -> v < 9).count();
    }

    public static Object[] atomics(int a, long b) {
        AtomicInteger i = new AtomicInteger(a);
        AtomicLong l = new AtomicLong(b);
        AtomicBoolean z = new AtomicBoolean();
        AtomicReference<Suit> r = new AtomicReference<>();
        AtomicIntegerArray cells = new AtomicIntegerArray(2);
        AtomicLongArray wide = new AtomicLongArray(new long[] {b});
        AtomicReferenceArray<Suit> suits = new AtomicReferenceArray<>(1);
        Queue<Suit> queue = new ConcurrentLinkedQueue<>();
        queue.add(Suit.HEARTS);
        r.lazySet(Suit.CLUBS);
        cells.set(a & 1, a);
        return new Object[] {
            i.compareAndSet(1, 2), i.incrementAndGet(), i.compareAndExchange(1, 5), i.getAndSet(3), i.updateAndGet(v -> v * a), l.compareAndSet(1, 2), l.addAndGet(b), l.compareAndExchange(0, 5),
            z.compareAndSet(a > 0, true), z.getAndSet(false), r.compareAndSet(Suit.CLUBS, Suit.HEARTS), r.updateAndGet(v -> Suit.CLUBS), cells.addAndGet(1, a), cells.get(0),
            cells.getPlain(0), cells.getOpaque(1), cells.compareAndExchange(0, 0, a),
            wide.getAndSet(0, 1), suits.compareAndSet(0, null, Suit.CLUBS), queue.poll(),
        };
    }
    public static int locked(boolean twice) {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        if (twice) lock.lock();
        lock.unlock();
        return lock.getHoldCount();
    }
}
