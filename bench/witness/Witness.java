package witness;

/**
 * Takes every branch of every subject, which shows that all of them are feasible. It is in another package, so
 * it can use only public methods, and no array or string that it passes has more than 20 elements.
 */
public final class Witness {
    private Witness() {}

    public static void main(String[] args) {
        Numbers.run();
        Sequences.run();
        Structures.run();
        Texts.run();
    }

    static void fails(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException expected) {
            return;
        }
        throw new AssertionError("no exception");
    }

    static int[] ints(int... values) {
        fits(values.length);
        return values;
    }

    static String text(String text) {
        fits(text.length());
        return text;
    }

    static char[] chars(String text) {
        return text(text).toCharArray();
    }

    private static void fits(int length) {
        if (length > 20) {
            throw new AssertionError("an input of " + length + " elements");
        }
    }
}
