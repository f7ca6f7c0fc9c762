import java.nio.ByteBuffer;
import java.nio.charset.*;
import java.util.*;
import java.util.regex.*;

/** Characters, strings, builders, formats and patterns. */
public class ExactTexts {
    public static boolean[] classesOfChar(char c) {
        return new boolean[] {
            Character.isDigit(c), Character.isLetter(c), Character.isAlphabetic(c), Character.isLetterOrDigit(c), Character.isUpperCase(c), Character.isLowerCase(c),
            Character.isSpaceChar(c), Character.isWhitespace(c), Character.isHighSurrogate(c), Character.isLowSurrogate(c), Character.isSurrogate(c), Character.isISOControl(c),
        };
    }
    public static int[] mappings(int c, int radix) {
        return new int[] {Character.toUpperCase(c), Character.toLowerCase(c), Character.getNumericValue(c), Character.digit(c, radix), Character.getType(c)};
    }

    public static String upper(String s, char c) { return (s + c).toUpperCase(); }
    public static String lower(String s, boolean z) { return (z ? s + "Ii" : s).toLowerCase(); }
    public static String[] inALocale(String s) { return new String[] {s.toUpperCase(Locale.ROOT), s.toLowerCase(Locale.ENGLISH), s.toUpperCase(Locale.US)}; }
    public static String[] stripped(String s) { return new String[] {s.trim(), s.strip(), s.stripLeading(), s.stripTrailing(), "" + s.isBlank() + s.hashCode()}; }
    public static String interned(String s) { return s.intern() + ("a".intern() == "a"); }
    public static int[] found(String s, int c, int from) { return new int[] {s.indexOf(c), s.indexOf(c, from), s.lastIndexOf(c), s.lastIndexOf(c, from)}; }
    public static int[] foundText(String s, String t, int from) { return new int[] {s.indexOf(t), s.indexOf(t, from), s.lastIndexOf(t), s.lastIndexOf(t, from), s.compareTo(t)}; }
    public static boolean[] compared(String s, String t) {
        return new boolean[] {s.equalsIgnoreCase(t), s.equals(t), s.contains(t), s.endsWith(t), s.startsWith(t), String.CASE_INSENSITIVE_ORDER.compare(s, t) < 0, s.contentEquals(t)};
    }
    public static String[] changed(String s, String t) {
        return new String[] {s.concat(t), s.replace('a', '\u0130'), s.replace(t, "x"), s.repeat(2), String.join("-", s, t), new StringJoiner(",").add(s).toString(), new String(s.toCharArray())};
    }
    public static String part(String s, byte from, byte to) { return s.substring(from, to) + s.charAt(from); }
    public static String[] fields(String s) { return s.split(","); }
    public static long streamed(String s) { return s.chars().sum() + s.codePoints().count() + s.lines().count(); }
    public static int labels(String s) {
        switch (s) {
            case "Aa": return 1;
            case "BB": case "": return 2;
            default: return 3;
        }
    }

    public static String built(String s, long n, double d) {
        StringBuilder b = new StringBuilder(s).append(s).append((char) n).append(n > 0).append((int) n).append(n).append(d).append((float) d);
        b.ensureCapacity(100);
        return b.insert(0, 'x').append(new char[] {'y'}).append(s, 0, 0).reverse().toString();
    }
    public static String sized(byte capacity, String s) {
        StringBuffer b = new StringBuffer(capacity).append(s);
        b.setLength(3);
        return b.toString();
    }
    public static int capacity(byte capacity, String s) { return new StringBuilder(capacity).append(s).capacity(); }
    public static int ignoringCase(String s, String t) { return s.compareToIgnoreCase(t) * 31 + s.compareToIgnoreCase("\ud83d\ude00".substring(0, t.length() & 2)); }
    public static String locales(String s) {
        return s.toLowerCase(Locale.UK) + Locale.GERMAN + Locale.GERMANY.getCountry() + Locale.FRENCH.getLanguage() + Locale.FRANCE.equals(Locale.US);
    }
    public static char[] copied(String s, byte at) {
        char[] chars = new char[30];
        s.getChars(0, s.length(), chars, at);
        return chars;
    }

    public static String formatted(String s, int n) { return String.format("%s|%5s|%-3b|%x|%08X|%o|%c%%", s, s, s, n, n, n, 'c') + "%.1s".formatted(s); }
    public static String formattedUpper(String s, boolean z) { return String.format("%S", z ? "iI" : s); }
    public static String formattedDigits(int n, byte form) { return String.format(new String[] {"%d", "%5d", "%03d", "%n"}[form & 3], n); }
    public static int formattedAndDropped(int n) { return String.format("%d%n", n) == null ? 0 : 1; }

    public static boolean[] matched(String s) {
        return new boolean[] {
            s.matches("[a-c]\\w?"), s.matches("[^a]\\P{L}*"), s.matches("\\d+(\\.\\d*)?"), s.matches("(?i)A.*|\\s\\S{1,3}"), s.matches("[\\w&&[^b]]+\\h*\\v?\\R?\\b$"),
            Pattern.compile("^(a|b)+?\\1(?=b)", Pattern.MULTILINE | Pattern.DOTALL).matcher(s).find(),
        };
    }
    public static String substituted(String s) { return s.replaceAll("(a)(?<rest>.)", "${rest}$1") + s.split("\\s+").length + Pattern.quote(s); }

    public static byte[] encoded(String s, byte which) { return s.getBytes(Charset.forName(new String[] {"UTF-8", "ascii", "ISO-8859-1", "utf8"}[which & 3])); }
    public static String[] decoded(byte[] bytes) {
        return new String[] {
            new String(bytes, StandardCharsets.UTF_8), new String(bytes, StandardCharsets.US_ASCII), Base64.getEncoder().encodeToString(bytes), HexFormat.of().formatHex(bytes),
            Arrays.toString(Base64.getUrlDecoder().decode(Base64.getUrlEncoder().encode(bytes))), new UUID(bytes.length, -1).toString(),
        };
    }
    public static long[] buffered(long n, byte offset) {
        int at = offset & 7;
        ByteBuffer b = ByteBuffer.allocate(32).putLong(at, n).putInt(at + 8, (int) n).putShort(at + 12, (short) n).putChar(at + 14, (char) n);
        return new long[] {b.getLong(at), b.getInt(at + 4), b.getShort(at + 8), b.order(java.nio.ByteOrder.LITTLE_ENDIAN).getChar(at + 12), b.get(at)};
    }
}
