import java.util.*;
import java.util.concurrent.*;

/** Hash tables, with keys of each kind. */
public class Tables {
    private enum Suit { CLUBS, HEARTS, SPADES }
    private static final Map<Integer, Integer> SQUARES = new HashMap<>();
    static { for (int i = -20; i < 20; i++) SQUARES.put(i, i * i); }

    private static int exercise(Map<Object, Integer> map, Object a, Object b, Object c) {
        map.put("a", 1);
        map.put(2, 2);
        map.put(Arrays.asList(1), 3);
        map.put(a, 4);
        map.merge(b, 10, Integer::sum);
        map.computeIfAbsent(c, k -> 100);
        map.remove(a, 14);
        return map.size() * 1000 + map.getOrDefault(c, -1) + (map.keySet().remove(b) ? map.getOrDefault(a, 7) : 0);
    }
    private static Map<Object, Integer> table(int kind) {
        switch (kind & 3) {
            case 0: return new HashMap<>();
            case 1: return new LinkedHashMap<>();
            case 2: return new ConcurrentHashMap<>();
            default: return new Hashtable<>();
        }
    }
    public static int strings(int kind, String a, String b) { return exercise(table(kind), a, b, "b"); }
    public static int boxes(int kind, int a, int b, long c) { return exercise(table(kind), a, b, c); }
    public static int lists(int a, int b) { return exercise(new HashMap<>(), Arrays.asList(a), Arrays.asList(b), Arrays.asList(a, b)); }
    public static int weak(String a, String b) {
        Map<String, Integer> map = new WeakHashMap<>();
        map.put("a", 1);
        map.put(a, 2);
        return map.getOrDefault(b, 0);
    }
    public static Integer large(int key) { return SQUARES.get(key); }
    public static Object[] linked(String a, String b, char c) { return new LinkedHashSet<>(Arrays.asList(a, "ab", b, c, 'a')).toArray(); }
    public static int first(int a, int b) { return new HashSet<>(Arrays.asList(a, b, 5)).iterator().next() > 2 ? 1 : 0; }
    public static int identities(int i) {
        Map<Object, Integer> map = new HashMap<>(), same = new IdentityHashMap<>();
        for (Suit s : Suit.values()) map.put(s, s.ordinal());
        same.putAll(new EnumMap<>(Collections.singletonMap(Suit.HEARTS, 5)));
        return map.get(Suit.values()[i]) + same.getOrDefault(Suit.values()[i], 0) + EnumSet.range(Suit.CLUBS, Suit.values()[i]).size();
    }
}
