package tools.aqua.concolic;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * The inputs of a program. Clew replaces these methods. On a plain JVM they replay the values in the system
 * properties concolic.ints, concolic.strings and so on, and then return 0, false or "".
 */
public final class Verifier {
    private static final String BASE64 = "[b64]";
    private static final Map<String, Deque<String>> SEEDS = new HashMap<>();

    private Verifier() {}

    /** Ends the program, with no error, unless the condition holds. */
    public static void assume(boolean condition) {
        if (!condition) {
            Runtime.getRuntime().halt(0);
        }
    }

    public static boolean nondetBoolean() {
        return next("bools", "false").matches("(?i)true|1");
    }

    public static byte nondetByte() {
        return Byte.parseByte(next("bytes", "0"));
    }

    /** A char is given as its number or, if it is not a digit, as itself. */
    public static char nondetChar() {
        String seed = next("chars", "0");
        return seed.matches("[^0-9]") ? seed.charAt(0) : (char) Integer.parseInt(seed);
    }

    public static short nondetShort() {
        return Short.parseShort(next("shorts", "0"));
    }

    public static int nondetInt() {
        return Integer.parseInt(next("ints", "0"));
    }

    public static long nondetLong() {
        return Long.parseLong(next("longs", "0"));
    }

    public static float nondetFloat() {
        return Float.parseFloat(next("floats", "0"));
    }

    public static double nondetDouble() {
        return Double.parseDouble(next("doubles", "0"));
    }

    public static String nondetString() {
        return new String(next("strings", ""));
    }

    public static Object nondetObject() {
        return null;
    }

    private static synchronized String next(String kind, String otherwise) {
        Deque<String> seeds = SEEDS.computeIfAbsent(kind, Verifier::read);
        return seeds.isEmpty() ? otherwise : seeds.remove();
    }

    private static Deque<String> read(String kind) {
        Deque<String> seeds = new ArrayDeque<>();
        String list = System.getProperty("concolic." + kind, "");
        if (list.startsWith(BASE64)) {
            for (String seed : list.substring(BASE64.length()).split(",", -1)) {
                seeds.add(decode(Base64.getDecoder().decode(seed)));
            }
        } else if (!list.isEmpty()) {
            for (String seed : list.split(",", -1)) {
                seeds.add(seed);
            }
        }
        return seeds;
    }

    /** Decodes UTF-8, and also the three bytes that stand for half a surrogate pair. */
    private static String decode(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        int start = 0;
        for (int i = 0; i + 2 < bytes.length; i++) {
            if (bytes[i] == (byte) 0xed && (bytes[i + 1] & 0xe0) == 0xa0) {
                text.append(new String(bytes, start, i - start, StandardCharsets.UTF_8));
                text.append((char) (0xd000 | (bytes[i + 1] & 0x3f) << 6 | bytes[i + 2] & 0x3f));
                start = i + 3;
            }
        }
        return text.append(new String(bytes, start, bytes.length - start, StandardCharsets.UTF_8)).toString();
    }
}
