import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;

/** VarHandles, and the collections and string methods that came after Java 8. */
public class Handles {
    private static final class Holder { static long total; byte small; String name; }
    private static final VarHandle TOTAL, SMALL, NAME;
    private static final VarHandle CELLS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle BIG = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LITTLE = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    static {
        try {
            TOTAL = MethodHandles.lookup().findStaticVarHandle(Holder.class, "total", long.class);
            SMALL = MethodHandles.lookup().findVarHandle(Holder.class, "small", byte.class);
            NAME = MethodHandles.lookup().findVarHandle(Holder.class, "name", String.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    public static long fields(byte b, int i, String s) {
        Holder h = new Holder();
        TOTAL.set(i);
        SMALL.setVolatile(h, b);
        SMALL.getAndAdd(h, b);
        NAME.compareAndSet(h, null, s);
        return (long) TOTAL.compareAndExchange(1L, 7L) + (long) TOTAL.get() + (int) SMALL.get(h) + ((String) NAME.getAcquire(h)).length();
    }
    public static int elements(int[] cells, int i, int v) { return (int) CELLS.getAndBitwiseXor(cells, i, v); }
    public static int views(byte[] bytes, int i, int v) {
        BIG.set(bytes, i, v);
        return (short) LITTLE.get(bytes, 1);
    }
    public static int immutable(String s, int i) {
        return Map.of("a", 1, "b", 2, "", 3).getOrDefault(s, 0) + (Set.of(1, 2, 3, i + 3).contains(4) ? 10 : 20);
    }
    public static String[] stripped(String s) { return new String[] {s.strip(), s.stripLeading(), s.stripTrailing(), s.isBlank() ? "" : null}; }
    public static int whitespace(byte block) {
        int hash = 0;
        for (int c = (block & 63) << 8; c >> 8 == (block & 63); c++) hash = hash * 31 + (Character.isWhitespace(c) ? c : 0);
        return hash;
    }
    public static String packages(boolean z) { return (z ? int[].class : Map.Entry.class).getPackageName() + Handles.class.getPackageName(); }
}
