package claims;

import java.util.*;
import java.util.concurrent.atomic.AtomicReference;

/** Claims about numbers, arrays and strings. The prefixes are explained in verify_test.go. */
public final class Values {
    private Values() {}

    public static void failsNegation(long x) { assert x >= 0 || -x > 0; }
    public static void failsNotANumber(double x) { assert x == x; }
    public static int failsDivision(int a, int b) { return a / (b - 77); }
    public static void failsSwitch(int x) { switch (x) { case 1: case 5: return; case 900: assert false; default: } }
    public static void failsLongArray(short[] a) { assert a == null || a.length != 333; }
    public static void failsFarElement(int[] a, int i) { if (a != null && i > 50 && i < a.length) assert a[i] != 7; }
    public static void failsFarStore(int[] a, int i) { if (a != null && i >= 0 && i < a.length && a.length > 30) { a[30] = 0; a[i] = 1; assert a[30] == 0; } }
    public static void failsLongString(String s) { assert s == null || s.length() < 70; }
    public static void failsLongLiteral(String s) { assert !"a literal that is longer than the first bound".equals(s); }
    public static void failsFarChar(String s) { assert s == null || s.indexOf('x') != 25; }
    public static void failsFarSubstring(String s, int end) { if (s != null && end > 22 && end <= s.length()) assert !s.substring(22, end).equals("ab"); }
    public static void failsJoined(String s) { assert !("<" + s).endsWith("0123456789012345678901234"); }
    public static void failsLargeNewArray(int n) { if (n >= 0) assert new byte[n].length != 5000; }
    public static void failsAfterManySteps(int x) { int n = 0; for (int i = 0; i < 40_000; i++) n += i & 1; assert x != n; }
    public static void failsAliased(long[] a, long[] b) { assert a == null || a != b; }
    public static void failsUncachedBox(int x) { assert Integer.valueOf(x) == Integer.valueOf(x); }
    public static void failsInAMap(int k) { Map<Integer, String> m = new HashMap<>(Map.of(1000, "a")); assert m.get(k) == null; }
    public static void failsFormat(int x) { try { if (x == 9) System.out.printf("%d", "text"); } catch (IllegalFormatException e) { assert false; } }
    public static void failsSwitchOnHash(String s) { if (s != null && s.length() == 2) switch (s.hashCode()) { case 2112: assert s.equals("Aa"); default: } }
    public static void failsWithNoBranch(double x) { int unused = 1 / (int) (Math.cos(x) - 1); }

    public static void holdsAbs(byte x) { assert Math.abs(x) >= 0; }
    public static void holdsExpected(int x) throws java.io.IOException { if (x < 0) throw new IllegalArgumentException("bad " + x); if (x == 0) throw new java.io.IOException(); }
    public static void holdsMessage(double x, String s) { if (x < 0) throw new IllegalArgumentException(s + " is " + x); }
    public static void holdsFirstElement(int[] a) { if (a != null && a.length > 0) { a[0] = 3; assert a[0] == 3; } }
    public static void holdsShortArrays(int[] a) { if (a != null && a.length <= 3) { int max = Integer.MIN_VALUE; for (int v : a) max = Math.max(max, v); for (int v : a) assert v <= max; } }
    public static void holdsMaskedIndex(byte[] a, int i) { if (a != null && a.length > 3) assert a[i & 3] < 128; }
    public static void holdsNewArray(int n) { if (n > 0) assert new int[n].length > 0; }
    public static void holdsStringLength(String s) { if ("abc".equals(s)) assert s.length() == 3; }
    public static void holdsPrefix(String s) { if (s != null && s.startsWith("ab")) assert s.charAt(1) == 'b'; }
    public static void holdsStringSwitch(String s) { if (s != null) switch (s) { case "Aa": case "BB": assert s.length() == 2; break; case "c": default: } }
    public static void holdsShortString(String s) { if (s != null && s.length() < 4) assert s.trim().length() <= s.length(); }
    public static void holdsNewString() { assert new String("a") != "a"; }
    public static void holdsBox(Integer x) { if (x != null) assert x.equals(x + 0); }
    public static void holdsList(int a, int b) { List<Integer> list = new ArrayList<>(List.of(a, b)); Collections.sort(list); assert list.get(0) <= list.get(1); }
    public static void holdsMap(int a, int b) { Map<Integer, Integer> m = new HashMap<>(); m.put(a, 1); m.put(b, 2); assert m.get(b) == 2; }
    public static void holdsLongLoop(int n) { int sum = 0; for (int i = 0; i < n && i < 300; i++) sum++; assert sum <= 300; }
    public static void holdsRows(int[][] m) { if (m != null && m.length == 1 && m[0] != null) assert m[0].length >= 0; }
    public static void holdsArguments(String[] args) { System.out.println("hello"); }

    public static void openEveryElement(int[] a) { if (a != null) for (int v : a) assert v + 0 == v; }
    public static void openSine(double x) { assert !(Math.sin(x) > 2); }

    public static void hidesHugeArray(byte[] a) { assert a == null || a.length != 1_000_000; }
    public static void hidesSharedRows(int[][] m) { if (m != null && m.length == 2 && m[0] != null && m[1] != null && m[0].length > 0 && m[1].length > 0) { m[0][0] = 1; m[1][0] = 2; assert m[0][0] == 1; } }
    public static void hidesRowThatIsAnArgument(int[][] m, int[] a) { if (m != null && m.length == 1 && a != null) assert m[0] != a; }
    public static void hidesEqualStrings(String s) { if ("a".equals(s)) assert s == "a"; }
    public static void hidesEqualBoxes(Boolean b) { if (b != null && b) assert b == Boolean.TRUE; }
    public static void hidesTwoBoxes(Byte a, Byte b) { if (a != null && a.equals(b)) assert a == b; }
    public static void hidesStringsInASet(String a, String b) { if ("a".equals(a) && "a".equals(b)) { Map<String, String> m = new IdentityHashMap<>(); m.put(a, a); assert m.containsKey(b); } }
    public static void hidesCompareAndSet(String s) { if ("a".equals(s)) assert new AtomicReference<>("a").compareAndSet(s, "b"); }
    public static void hidesCovariance(Object[] a) { if (a != null && a.length == 1) a[0] = 1; }
    public static void hidesPayload(long bits) { assert Double.doubleToRawLongBits(Double.longBitsToDouble(bits)) != 0x7ff8000000000123L; }
    public static void hidesNarrowSine(double x) { assert Math.sin(x) != 0.123456789; }
    public static void hidesPrintedNumber(double x) { assert !("" + x).equals("1234.5678"); }
}
