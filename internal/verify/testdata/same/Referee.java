import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;

/** Calls the methods of Pairs in two directories of classes on the same inputs, and prints the names of those that it sees differ. */
public class Referee {
    private static final String[] TEXTS = {null, "", "a", "b", "ab", "ba", " a", "Ab", "abababababababababababab", "b".repeat(40) + "a", "a".repeat(70)};

    public static void main(String[] args) throws Exception {
        PrintStream results = System.out;
        Class<?> before = load(args[0]), after = load(args[1]);
        for (Method was : before.getDeclaredMethods()) {
            if (Modifier.isPublic(was.getModifiers())) {
                Method is = after.getMethod(was.getName(), was.getParameterTypes());
                for (int seed = 0; seed < 600; seed++) {
                    if (!outcome(was, seed).equals(outcome(is, seed))) {
                        results.println("Pairs." + was.getName());
                        break;
                    }
                }
            }
        }
    }

    private static Class<?> load(String directory) throws Exception {
        return new URLClassLoader(new URL[] {new File(directory).toURI().toURL()}, null).loadClass("Pairs");
    }

    private static String outcome(Method method, int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        byte a = (byte) (seed * 37), b = random.nextInt(4) == 0 ? a : (byte) (random.nextBoolean() ? random.nextInt(8) - 2 : random.nextInt());
        int[] t = random.nextInt(20) == 0 ? null : random.ints(random.nextInt(random.nextInt(4) == 0 ? 70 : 6), -3, 9).toArray();
        ByteArrayOutputStream out = new ByteArrayOutputStream(), err = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out));
        System.setErr(new PrintStream(err));
        Object result;
        try {
            result = method.invoke(null, a, b, random.nextBoolean(), TEXTS[random.nextInt(TEXTS.length)], t);
        } catch (InvocationTargetException e) {
            result = e.getCause().getClass();
        }
        return Arrays.deepToString(new Object[] {plain(result), result == null, result == t && t != null, t, out, err});
    }

    /** Turns lists into arrays, so that the arrays in them are shown by their elements. */
    private static Object plain(Object value) {
        return value instanceof List<?> list ? list.stream().map(Referee::plain).toArray() : value;
    }
}
