/** Strings, builders, characters and formats. */
public class Texts {
    private static final class Named {
        private final String name;
        Named(String name) { this.name = name; }
        @Override public String toString() { return name; }
    }

    public static int charAt(String s, int i) { return s.charAt(i) + s.length(); }
    public static boolean[] compare(String a, String b) { return new boolean[] {a == b, a.equals(b), a.startsWith(b), a.endsWith(b), a.isEmpty(), a.startsWith("a", 1)}; }
    public static int order(String a, String b) { return a.compareTo(b); }
    public static int ignoringCase(String a, String b) { return a.equalsIgnoreCase(b) ? 1000 : a.compareToIgnoreCase(b); }
    public static int[] find(String s, String part, char c) { return new int[] {s.indexOf(c), s.lastIndexOf(c), s.indexOf(part), s.lastIndexOf(part), s.hashCode()}; }
    public static String substring(String s, int from, int to) { return s.substring(from, to); }
    public static String tail(String s, int from) { return s.substring(from); }
    public static boolean wholeIsSame(String s, int n) {
        String copy = new String(s);
        return copy.substring(0, n) == copy;
    }
    public static boolean lowerIsSame(String s) {
        String copy = new String(s);
        return copy.toLowerCase() == copy;
    }
    public static boolean interned(String s) { return new String(s).intern() == "ab" || new String(s) == s; }
    public static String upper(String s) { return s.toUpperCase(); }
    public static String lower(String s) { return s.toLowerCase(java.util.Locale.ROOT); }
    public static String trim(String s) { return s.trim(); }
    public static String replace(String s, char a, String b) { return s.replace(a, 'x').replace(b, "ab").concat(b); }
    public static String[] split(String s) { return String.join(",", s, "b", s).split(","); }
    public static String chars(String s, int i, char c) {
        char[] chars = s.toCharArray();
        chars[i] = c;
        return new String(chars);
    }
    public static int codePoints(String s, int c) { return (s + new String(Character.toChars(c * 1000))).codePointAt(s.length()) + s.codePointCount(0, s.length()); }
    public static int stringSwitch(String s) {
        switch (s) {
            case "Aa": return 1;
            case "BB": return 2;
            case "": case "ab": return 3;
            default: return 0;
        }
    }
    public static long parse(String s, int n) { return Integer.parseInt(n > 3 ? s : "" + n) + Long.parseLong("-12", n & 31 | 4); }
    public static int branchOnDigits(int n) { return ("" + n).length() > 1 ? 1 : 2; }
    public static double parseDouble(double d) { return Double.parseDouble(Double.toString(d)); }
    public static String radix(int i, long l) { return Integer.toHexString(i) + Long.toString(l, i) + Integer.toBinaryString(i) + Long.toString(l); }

    public static String concat(boolean z, byte b, short s, char c, int i, long l, float f, double d) { return "\1" + z + b + s + c + "\2" + i + l + ' ' + f + d; }
    public static String concatObjects(String a, Integer n, char c) { return c + a + null + n + new Named(a); }
    public static String prefix(char c, String s) { return "<" + c + s; }
    public static String join(String a, String b) { return a + b; }
    public static String derived(String s, int i) { return (i + 'a' > 'c' ? 'x' : (char) i) + s.substring(1).toUpperCase().substring(i & 1); }
    public static boolean equalParts(String a, String b, int i) { return a.substring(i & 1).equals(b.toLowerCase()) || ("a" + b).equals(a); }
    public static int charOfBuilt(byte n, int i, char c) {
        char[] chars = new char[n & 7];
        chars[i & 3] = c;
        return String.valueOf(chars).charAt(i >> 2) + new StringBuilder().append(chars).charAt(i & 1);
    }
    public static String printNumbers(int i, long l, float f) {
        return new StringBuilder().insert(0, i).append(l).insert(1, f).append((String) null) + String.valueOf(i > 0) + Integer.toUnsignedString(i);
    }
    public static String builder(String s, char c, int i) {
        StringBuilder b = new StringBuilder(s).append(c).append(s).append(true).insert(i, c);
        b.setCharAt(i / 2, 'q');
        return b.deleteCharAt(1).reverse().toString();
    }
    public static String edit(String s, int i, char[] more) {
        StringBuffer b = new StringBuffer(i & 3).append(more).append(s, 0, 1).replace(0, i, s);
        b.setLength(i & 15);
        return b.append((Object) s).append(b.indexOf("a") > 0 ? 'y' : b.charAt(i & 1)).substring(1);
    }

    public static boolean[] classes(char c) {
        return new boolean[] {
            Character.isDigit(c), Character.isLetter(c), Character.isLetterOrDigit(c), Character.isUpperCase(c), Character.isLowerCase(c),
            Character.isWhitespace(c), Character.isSpaceChar(c), Character.isAlphabetic(c), Character.isSurrogate(c),
        };
    }
    public static int[] recase(char c) {
        return new int[] {Character.toUpperCase(c), Character.toLowerCase(c), Character.digit(c, 16), Character.digit(c, 8), Character.getNumericValue(c)};
    }
    public static int types(int c, int radix) { return Character.getType(c) + Character.digit(c, radix) + Character.forDigit(c, radix); }

    public static String formatText(String s, Character c) { return String.format("%c|%s%%%n", c, s); }
    public static String formatPadded(String s, Boolean z) { return String.format("%4s|%-6s|%.2s|%6b|%b|%2$s|%<S", s, z, s, z, s); }
    public static String formatWidth(String s) { return String.format("%4s", s); }
    public static String formatIntegers(Integer i, long l, byte b) { return String.format("%d %05d %-4d %x %08X %o %+d %,d %4$x % d", i, i, l, b, l, b, l, l, i); }
    public static String formatFloats(double d, float f) { return String.format("%f %.2f %8.1f %.0f %08.3f %+,.1f", d, d / 8, f, d / 2, f, d); }
    public static String formatWrongly(int which, String s) {
        return String.format(new String[] {"%s", "%d", "%s %s", "%f", "%c", "%x"}[which], s);
    }
}
