/** Switches on patterns. */
public class Patterns {
    sealed interface Tree {}
    record Leaf(int value) implements Tree {}
    record Pair(Tree left, Tree right) implements Tree {}
    enum Gap implements Tree { SMALL, LARGE {} }

    public static int trees(Tree tree) {
        return switch (tree) {
            case Leaf(int v) when v > 2 -> v;
            case Leaf leaf -> -leaf.value();
            case Pair(Leaf(int a), Leaf(int b)) -> a * b;
            case Pair(Tree left, Tree right) -> trees(left) - trees(right);
            case Gap.SMALL -> 100;
            case Gap.LARGE -> 200;
        };
    }
    public static int types(int which, String s, int n) {
        return switch (new Object[] {s, n, (long) n, new int[n & 3], 'c'}[which]) {
            case null -> -1;
            case String t when t.isEmpty() -> 0;
            case CharSequence t -> t.length();
            case Integer i when i > 3 -> i;
            case Number x -> x.intValue() + 1;
            case int[] a -> a.length;
            default -> 9;
        };
    }
    public static int constants(String s, Integer n, Character c, Gap gap) {
        return switch (s) { case "ab" -> 1; case String t when t.length() > 2 -> 2; case null, default -> 3; }
            + switch (n) { case 1, 2 -> 10; case Integer i when i < 0 -> 20; default -> 30; }
            + switch (c) { case 'a' -> 100; case Character d -> d; }
            + switch (gap) { case LARGE -> 1000; case Gap g when n > 0 -> 2000; case Gap g -> 3000; };
    }
}
