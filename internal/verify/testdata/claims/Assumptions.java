package claims;

import java.io.*;
import java.util.*;
import java.util.function.Supplier;
import java.util.logging.Logger;

/** Claims that rest on a JVM's settings, caches and shortcuts, or on what ran before. */
public final class Assumptions {
    public static final String[] NO_NAMES = {};
    private static final int[] NO_NUMBERS = {};
    private static final Logger LOG = Logger.getLogger("claims");

    private Assumptions() {}

    public static int[] none() { return NO_NUMBERS; }

    public static void hidesUpperCase() { assert "title".toUpperCase().equals("TITLE"); }
    public static void hidesLowerCase(char c) { if (c == 'I') assert ("" + c).toLowerCase().charAt(0) == 'i'; }
    public static void hidesDigits() { assert String.format("%3d", 7).endsWith("7"); }
    public static void hidesFormatInUpperCase() { assert String.format("%S", "i").equals("I"); }
    public static void hidesLineBreak() { assert String.format("%n").length() == 1; }
    public static void hidesPrintedLine() { StringWriter w = new StringWriter(); new PrintWriter(w).println(); assert w.toString().length() == 1; }
    public static void holdsCaseOfOtherLetters() { assert "abc".toUpperCase().equals("ABC") && "title".toUpperCase(Locale.ROOT).equals("TITLE"); }
    private static final class Kept { static final List<String> SEVEN = List.of(String.format("%d", 7) + "!"); }
    private static final class Measured { static final int BREAK = String.format("%n").length(); }
    private static final class Logged { static final Integer SEVEN = 7; static { System.out.printf("%d%n", SEVEN); } }
    public static void hidesDigitsInAConstant() { assert Kept.SEVEN.get(0).equals("7!"); }
    public static void hidesLineBreakInAConstant() { assert Measured.BREAK == 1; }
    public static void holdsDespiteAMessage() { assert Logged.SEVEN == 7; }
    public static void holdsInEveryLocale(byte x) { assert "title".toUpperCase().length() == 5 && !String.format("%d", x).contains("a"); }
    public static void holdsEitherWay(String s) { if (s == "a") assert s.length() == 1; }
    public static void holdsFormattedMessage(int x) { if (x < 0) throw new IllegalArgumentException(String.format("%4d is negative%n", x)); }

    public static void hidesLargerCache() { Integer a = 1000, b = 1000; assert a != b; }
    public static void hidesLargerCacheOfAnInput(int x, int y) { if (x > 127) assert (Integer) x != (Integer) y; }
    public static void holdsSmallBoxes(byte x) { assert (Integer) (int) x == (Integer) (int) x; }
    public static void holdsDifferentBoxes(int x, int y) { if (x != y) assert (Integer) x != (Integer) y; }
    public static void holdsEqualBoxes(int x) { assert java.util.Objects.equals(x, x); }

    public static void hidesFastThrow(int d) { try { d = 1 / d; } catch (ArithmeticException e) { assert e.getMessage() != null; } }
    public static void hidesFastThrowInText(int d) { try { d = 1 / d; } catch (ArithmeticException e) { assert e.toString().endsWith("zero"); } }
    public static void hidesOneException() { assert divideByZero() != divideByZero(); }
    public static void hidesLostSuppression() { Exception e = divideByZero(); e.addSuppressed(new Error()); assert e.getSuppressed().length == 1; }
    public static void holdsWrapped(int d) { try { d = 1 / d; } catch (ArithmeticException e) { throw new IllegalArgumentException(e); } }
    public static void holdsOwnMessage() { assert new ArithmeticException("own").getMessage().equals("own"); }
    private static Exception divideByZero() { try { int zero = 0; return 1 / zero > 0 ? null : null; } catch (ArithmeticException e) { return e; } }

    public static void hidesConstantArgument(String[] names) { assert names != NO_NAMES; }
    public static void hidesConstantFromAGetter(int[] numbers) { assert !none().equals(numbers); }
    public static void hidesConstantInASet(int[] numbers) { Set<Object> set = new HashSet<>(); set.add(none()); assert !set.contains(numbers); }
    public static void holdsNewArrayIsNoArgument(int[] numbers) { assert numbers != new int[0]; }

    public static void hidesFactory() { java.net.URL.setURLStreamHandlerFactory(protocol -> null); }
    public static void hidesClosedStream() { assert !System.out.checkError(); }
    public static void hidesOneStream() { assert System.out == System.err; }
    public static void hidesClassOfAStream() { assert System.out.getClass() == PrintStream.class; }
    public static void hidesOneLogger() { assert Logger.getLogger("claims") != LOG; }
    public static void holdsLogging(int x) { LOG.fine("x is " + x); System.err.printf("%d%n", x); }

    public static void hidesNameOfALambda() { Runnable r = () -> {}; assert r.getClass().getCanonicalName() != null; }
    public static void hidesClassesOfLambdas() { Supplier<?> a = String::new, b = String::new; assert a.getClass() == b.getClass(); }
    public static void holdsNameOfAClass() { assert new int[0].getClass().getCanonicalName().equals("int[]"); }

    public static void hidesLaterLiteral() { String s = new String(new char[] {'q', 'z', 'j', 'x'}); s.intern(); assert s != "qzjx"; }
    public static void hidesCapacity() { assert new StringBuilder(1).append("\u2003ab").capacity() == 4; }
    public static void failsEqualLongs(long a) { assert Arrays.equals(new long[] {0, a}, new long[] {0, 0}); }
    // It holds on a fresh JVM, and fails from the second call on.
    public static void openInterned() { String s = new String(new char[] {'z', 'q', 'j', 'k'}); assert s.intern() == s; }
}
