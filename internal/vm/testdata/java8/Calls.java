import java.io.Serializable;
import java.util.function.*;

/** Dispatch, recursion, initialization and lambdas. */
public class Calls {
    interface Shape { default int sides(int n) { return n; } static int twice(int n) { return 2 * n; } }
    interface Polygon extends Shape { @Override default int sides(int n) { return Shape.super.sides(n) + 3; } }
    interface Plain extends Shape {}
    interface Again extends Polygon { @Override int sides(int n); }
    abstract static class Figure implements Plain {
        int size = 1;
        private int secret() { return 7; }
        int area(int n) { return sides(n) * secret(); }
    }
    static class Square extends Figure implements Polygon {
        int size = 2;
        int secret() { return 8; }
    }
    static class Cube extends Square { @Override int area(int n) { return super.area(n) * 6 + size + ((Figure) this).size; } }
    static class Odd extends Cube implements Again { @Override public int sides(int n) { return Shape.twice(n); } }

    public static int dispatch(int[] kinds, int n) {
        Figure[] figures = {new Figure() {}, new Square(), new Cube(), new Odd(), null};
        int sum = 0;
        for (int kind : kinds) sum = sum * 31 + figures[kind % 5].area(n) + ((Shape) figures[kind % 5]).sides(n);
        return sum;
    }
    public static int packages(int which) {
        near.Base b = new near.Base[] {new near.Base(), new near.Base.Opened(), new far.Away(), new far.Away.Through(), new near.Base.Back()}[which];
        return 10 * b.call() + (b instanceof far.Away ? ((far.Away) b).own() : 0);
    }
    public static long recursion(int n, long a, double d) { return fibonacci(n % 9, a, d); }
    private static long fibonacci(int n, long a, double d) { return n < 2 ? a + (long) d : fibonacci(n - 1, a, d) + fibonacci(n - 2, a + 1, d); }

    static final class Log {
        static String text = "";
        static int add(String s) { text += s; return text.length(); }
    }
    interface Top { int T = Log.add("T"); default void t() {} }
    interface Middle extends Top { int M = Log.add("M"); default void m() {} }
    interface Idle { int I = Log.add("I"); }
    static class Parent { static int p = Log.add("P"); }
    static class Child extends Parent implements Idle, Middle { static final int K = 5; static int c = Log.add("C"); }
    static class Hen { static int n = Egg.n + 1; }
    static class Egg { static int n = Hen.n + 10; }
    static final class Order {
        static final String SEEN = Child.K + Log.text + Child.p + Log.text + new Child[1].length + Child.c + Log.text + Hen.n + Egg.n;
    }
    public static String initialization(char c) { return Order.SEEN + c; }

    enum Op {
        ADD { @Override int apply(int a) { return a + 1; } }, NEGATE { @Override int apply(int a) { return -a; } }, SAME;
        int apply(int a) { return a; }
    }
    public static int enums(Op op, int a) {
        switch (op) {
            case ADD: return op.apply(a);
            case SAME: return Op.values()[a].ordinal();
            default: return op.apply(a) + op.compareTo(Op.SAME) + op.name().length();
        }
    }
    public static Op enumByName(String name) { return Op.valueOf(name == null || name.length() > 2 ? name : "ADD"); }

    private static long widen(long a) { return a * 3; }
    public static double lambdas(int a, long l, double d, String s) {
        IntBinaryOperator add = (x, y) -> x + y + a;
        DoubleSupplier captured = () -> l + d + a;
        Function<Integer, Long> boxing = Calls::widen;
        ToDoubleFunction<Character> unboxing = Calls::widen;
        Supplier<Integer> bound = s::length;
        IntFunction<int[]> array = int[]::new;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        ToIntFunction<CharSequence> unbound = CharSequence::length;
        IntUnaryOperator marked = (IntUnaryOperator & Serializable & Cloneable) x -> -x;
        return add.applyAsInt(a, 2) + captured.getAsDouble() + boxing.andThen(x -> x + 1).apply(a) + unboxing.applyAsDouble((char) a)
            + bound.get() + array.apply(a & 3).length + unbound.applyAsInt(constructor.apply(s)) + marked.applyAsInt(a)
            + (marked instanceof Cloneable ? 1 : 0);
    }
    @SuppressWarnings({"unchecked", "rawtypes"})
    public static Object rawLambda(Integer n, String s, boolean number) {
        Function<Integer, Integer> f = x -> x == null ? 0 : Math.abs(x);
        return ((Function) f).apply(number ? n : s);
    }

    public static boolean[] caches(int i, long l, char c) {
        Integer a = i, b = i, seven = 7;
        Long x = l, y = l + 1 - i;
        Character p = c, q = c;
        Boolean z = i > 0;
        return new boolean[] {a == b, a == seven, x == y, p == q, z == Boolean.TRUE, a.equals(seven), x.equals(a)};
    }
    public static boolean sameBox(int i) { return Integer.valueOf(i) == Integer.valueOf(i); }
    public static boolean sameBoxes(Short a, Short b) { return a == b; }
    public static Object[] boxes(Byte b, Short s, Integer i, Long l, Float f, Double d, Boolean z, Character c) {
        return new Object[] {++b, s.hashCode(), i.compareTo(3), l.intValue(), f.isNaN(), d.hashCode(), f + d, !z, c, i};
    }
}
