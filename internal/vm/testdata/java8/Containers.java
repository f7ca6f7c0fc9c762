import java.util.*;

/** Lists, deques and maps. */
public class Containers {
    private static final class Key implements Comparable<Key> {
        private final int n;
        Key(int n) { this.n = n; }
        @Override public int hashCode() { return 0; }
        @Override public boolean equals(Object o) { return o instanceof Key && ((Key) o).n == n; }
        @Override public int compareTo(Key o) { return Integer.compare(n, o.n); }
    }

    public static Object[] list(int[] values, int i, int v) {
        List<Integer> list = new ArrayList<>();
        for (int x : values) list.add(x);
        list.add(i, v);
        list.set(0, list.get(i) + list.indexOf(7));
        list.remove((Integer) v);
        list.addAll(list);
        return list.toArray(new Integer[0]);
    }
    public static Object[] sorted(int[] values, int limit) {
        List<Integer> list = new ArrayList<>(1);
        for (int x : values) list.add(x);
        list.removeIf(x -> x > limit);
        list.sort(Comparator.reverseOrder());
        return list.subList(0, list.size() / 2).toArray();
    }
    public static String modified(String[] words, String word) {
        List<String> list = new ArrayList<>(Arrays.asList(words));
        for (String w : list) if (Objects.equals(w, word)) list.remove(w);
        return list.toString();
    }
    public static long deque(long[] values, int turns) {
        Deque<Long> deque = new ArrayDeque<>(2);
        for (long v : values) if (v % 2 == 0) deque.push(v); else deque.offer(v);
        for (int i = 0; i < (turns & 7); i++) deque.addLast(deque.pop() + deque.size());
        long hash = 0;
        for (long v : deque) hash = hash * 31 + v;
        return hash;
    }
    public static Object[] counts(int[] keys, int gone) {
        Map<Integer, Integer> map = new HashMap<>(2);
        for (int k : keys) map.merge(k, 1, Integer::sum);
        map.remove(gone);
        return new Object[] {map.keySet().toArray(), map.values().toArray(), map.getOrDefault(1, -1)};
    }
    public static int words(String a, String b, int v) {
        Map<String, Integer> map = new HashMap<>();
        map.put(a, v);
        map.computeIfAbsent("ab", String::length);
        return map.get(b) + map.hashCode();
    }
    public static Object[] crowdedWithStrings(String more) {
        Set<String> set = new HashSet<>(64);
        for (int i = 0; i < 16; i++) set.add(Integer.toBinaryString(i * 7 % 16 + 16).replace("0", "Aa").replace("1", "BB"));
        set.add(more);
        return set.toArray();
    }
    public static Object[] crowded(byte n, byte gone) {
        Map<Long, Integer> map = new HashMap<>(64);
        for (long i = 0; i < (n & 31); i++) map.put((i * 7 % 32) * 0x100000001L, (int) i);
        map.remove(gone * 0x100000001L);
        return map.values().toArray();
    }
    public static int crowdedWithOwnKeys(int[] keys) {
        Set<Key> set = new HashSet<>(64);
        for (int i = 0; i < 10; i++) set.add(new Key(i * 7 % 10));
        for (int k : keys) if (!set.add(new Key(k))) set.remove(new Key(k));
        int hash = 0;
        for (Key k : set) hash = hash * 31 + k.n;
        return hash;
    }
}
