import java.util.regex.*;

/** Searching, trimming, matching, parsing and printing. */
public class Searches {
    private static final Pattern CODE = Pattern.compile("([a-c]+)[^,\\d]?(\\d{1,2})?|\\s*\\p{Upper}.");

    public static int[] chars(String s, int c, int from) { return new int[] {s.indexOf('a', from), s.lastIndexOf('b', from), s.indexOf(c, 1), "abcab".lastIndexOf(c + 'a', from)}; }
    public static int[] parts(String s, String part, int from) { return new int[] {s.indexOf(part, from), s.lastIndexOf(part, from), s.indexOf("ab"), s.lastIndexOf("", from)}; }
    public static boolean[] ends(String s, String part, int at) { return new boolean[] {s.startsWith(part, at), s.endsWith("b"), s.contains(part), "aab".contains(s), "ab".endsWith(s)}; }
    public static boolean folded(String s) { return s.equalsIgnoreCase("Ab") || "k".equalsIgnoreCase(s) || "\u00e9".equalsIgnoreCase(s); }
    public static String before(String s) { return s.substring(0, s.indexOf('a')); }
    public static String padded(char c, String s) { return (c + " " + s).trim(); }
    public static String replaced(String s, char from, char to) { return s.replace(from, to); }
    public static boolean[] identities(String s, String t) {
        String copy = new String(s);
        return new boolean[] {copy.trim() == copy, copy.replace('a', 'b') == copy, copy.concat(t) == copy, (copy + " ").trim() == ""};
    }
    public static String[] fields(String s) { return s.split("a"); }

    public static String groups(String s) {
        Matcher m = CODE.matcher(s);
        return m.find() ? m.group(1) + m.end() : null;
    }
    public static boolean matches(String s) { return s.matches("(?i)[A-B]*\\W?"); }
    public static String substitute(String s) { return s.replaceAll("[ab]+", "<$0>"); }

    public static int parseInt(String s) { return Integer.parseInt(s); }
    public static long parseLong(char sign, String s) { return Long.parseLong(sign + "1" + s); }
    public static int parseLarge(byte a) { return Integer.parseInt((a < 0 ? "-" : "") + "214748364" + (char) ('0' + (a & 15))); }
    public static char[] copied(String s, int from, int at) {
        char[] chars = new char[6];
        s.getChars(from, s.length(), chars, at);
        return chars;
    }
    public static int parseDigits(byte a, byte b) { return Integer.parseInt(new String(new char[] {(char) ('+' + (a & 15)), (char) ('0' + (b & 15))})); }
    public static double parseDouble(byte a, byte b) { return Double.parseDouble(new String(new char[] {(char) ('+' + (a & 15)), (char) ('0' + (b & 15))})); }
    public static double parsePoint(byte a, byte b) {
        String s = new String(new char[] {(char) ('+' + (a & 15)), '7', (char) ('.' + (a >> 4 & 3)), (char) ('.' + (b & 7)), '3'});
        return Double.parseDouble(s) + Float.parseFloat(s);
    }
    public static long roundTrip(int i, long l) { return Integer.parseInt(Integer.toString(i)) + Long.parseLong("" + l); }
    public static String print(int i, long l, boolean z) { return i + ":" + l + z; }
    public static boolean[] printed(int i, long l) {
        return new boolean[] {String.valueOf(i).equals("2"), ("n" + l).equals("n-1"), ("" + i).startsWith("1"), ("" + i).contains("00"), ("" + i).equals("9999999999")};
    }
    public static int builtLength(String s, int i) { return new StringBuilder(s.length()).append(s).append(i).append(s).length(); }
    public static int capacity(String s, String t) { return new StringBuilder(s).append(t).append(t).append(t).append(1L << 60).capacity(); }
}
