import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Calls each method that the input names, as "Claims0.m7", on many inputs, and prints how often it passed and how often it failed.
 * The arguments are the count of calls and, to start from a JVM with a past, "used".
 */
public class Judge {
    private static final String[] TEXTS = {null, "", "a", "b", "i", "I", "ab", "Aa", " a", "1", "-1", "\u00e9", "\u0130"};

    public static void main(String[] args) throws Exception {
        PrintStream results = new PrintStream(new FileOutputStream(FileDescriptor.err));
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        if (args.length > 1) makeHistory();
        for (String name : new String(System.in.readAllBytes()).split("\n")) {
            String[] parts = name.split("\\.");
            Method method = Arrays.stream(Class.forName(parts[0]).getMethods()).filter(m -> m.getName().equals(parts[1])).findAny().get();
            results.print(judge(method, Integer.parseInt(args[0])) + "\n");
        }
    }

    private static void makeHistory() {
        System.out.close();
        Kit.setting = Kit.SHARED[0] = 5;
        Kit.installs();
        for (int i = 0; Kit.byDivision(0).getMessage() != null || Kit.byIndex(-1).getMessage() != null; i++) {
            if (i == 10_000_000) throw new IllegalStateException("this JVM preallocates no exceptions");
        }
    }

    private static String judge(Method method, int calls) throws Exception {
        Random random = new Random(0);
        int passed = 0, failed = 0;
        Kit.failedEarly = false;
        for (int i = 0; i < calls; i++) {
            byte a = (byte) (i * 37), b = random.nextInt(4) == 0 ? a : (byte) (random.nextBoolean() ? random.nextInt(8) - 2 : random.nextInt());
            int[] t = random.nextInt(4) == 0 ? Kit.NONE : random.ints(random.nextInt(3), -1, 3).toArray();
            try {
                passed += (Integer) method.invoke(null, a, b, random.nextBoolean(), text(random), t, object(method.getParameterTypes()[5], random));
            } catch (InvocationTargetException e) {
                failed++;
            }
        }
        return passed + " " + (Kit.failedEarly ? failed + 1 : failed);
    }

    private static String text(Random random) {
        String text = TEXTS[random.nextInt(TEXTS.length)];
        return text == null || random.nextBoolean() ? text : new String(text);
    }

    /** Gives what a constructor has returned, or else what it has let out. */
    private static Object object(Class<?> type, Random random) throws Exception {
        Kit.escaped = null;
        int n = random.nextInt(8) - 1;
        String name = text(random);
        if (type != Kit.Leaky.class && (n <= 0 || name == "a")) return null; // This spares most exceptions.
        try {
            return type.getConstructors()[0].newInstance(n, name);
        } catch (InvocationTargetException e) {
            return Kit.escaped;
        }
    }
}
