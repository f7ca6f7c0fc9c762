import java.io.*;
import java.lang.reflect.Array;
import java.math.*;
import java.nio.*;
import java.nio.charset.*;
import java.time.*;
import java.util.*;
import java.util.logging.*;
import java.util.stream.*;

/** The rest of the JDK that libraries lean on. */
public class Library {
    private static final Logger LOG = Logger.getLogger(Library.class.getName());
    private static final String[] CHARSETS = {"UTF-8", "us-ascii", "latin1", "UTF-16", "UTF-16BE", "utf-16le"};

    public static byte[] encode(String s, byte which) throws IOException { return s.getBytes(CHARSETS[(which & 7) % 6]); }
    public static String decode(byte[] bytes, byte which) { return new String(bytes, Charset.forName(CHARSETS[(which & 7) % 6])); }
    public static String base64(byte[] bytes) { return Base64.getEncoder().encodeToString(bytes); }
    public static long buffers(byte[] bytes, int i, short s) {
        ByteBuffer b = ByteBuffer.allocate(24).putInt(i).putShort(s).put(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return b.getLong(2) + b.getChar(3) + b.order(ByteOrder.BIG_ENDIAN).getInt(1);
    }
    public static long data(int i, long l, String s) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes, 16))) {
            out.writeInt(i);
            out.writeLong(l);
            out.writeUTF(s);
        }
        DataInputStream in = new DataInputStream(new BufferedInputStream(new ByteArrayInputStream(bytes.toByteArray()), 16));
        return in.readShort() + in.readLong() + in.readChar() + in.readUTF().length();
    }
    public static String lines(String s) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PrintWriter out = new PrintWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8))) { out.println(s); }
        StringWriter copy = new StringWriter();
        copy.write(new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes.toByteArray()), "UTF-8"), 16).readLine());
        return copy.append((char) new StringReader(s).read()).toString();
    }
    public static String locales(boolean z) { return (z ? Locale.US : Locale.GERMANY).toString() + Locale.ROOT.getLanguage() + Locale.forLanguageTag("fr-CA").getCountry(); }

    public static Object reflectedArrays(int kind, int value, int i) {
        Object array = new Object[] {new long[2], new char[2], new String[2], new int[2], "none"}[(kind & 7) % 5];
        Array.set(array, i, new Object[] {value, (char) value, "s", null, 1.5}[(value & 7) % 5]);
        return Array.get(array, 1);
    }
    public static String classes(byte which) {
        class Local {}
        Class<?> c = new Class<?>[] {int.class, String[].class, Map.Entry.class, Local.class, new Object() {}.getClass(), ArrayList.class, DayOfWeek.class, Library.class}[which & 7];
        return "" + c.getDeclaringClass() + Arrays.toString(c.getInterfaces()) + c.isMemberClass() + c.isLocalClass() + c.isAnonymousClass() + c.isEnum() + c.getTypeName();
    }
    public static String throwables(String s) {
        Exception e = new Exception(s, new Error());
        e.addSuppressed(new IOException());
        boolean filled = e.getStackTrace().length > 0;
        e.setStackTrace(new StackTraceElement[] {new StackTraceElement("A", "b", "A.java", 3)});
        return filled + " " + e.getSuppressed().length + e.getStackTrace()[0] + e.getCause();
    }
    public static int logging(int n) {
        int[] asked = {0};
        LOG.fine(() -> "" + asked[0]++);
        LOG.log(Level.FINEST, "{0}", n);
        return asked[0] + (LOG.isLoggable(n > 0 ? Level.INFO : Level.CONFIG) ? 10 : 20) + LOG.getName().length();
    }

    public static String streams(int[] values) {
        return Arrays.stream(values).boxed().filter(v -> v != 1).distinct().sorted()
            .collect(Collectors.groupingBy(v -> v > 0, TreeMap::new, Collectors.counting())).toString();
    }
    public static long codes(String s) { return s.chars().filter(Character::isLetter).count() + Optional.of(s).filter(t -> !t.isEmpty()).map(String::length).orElse(-1); }
    public static int[] filled(int n, int from, int v) {
        int[] a = new int[5];
        Arrays.fill(a, 7);
        Arrays.fill(a, 1, 3, 8);
        Arrays.fill(a, from, n, v);
        return a;
    }
    public static long integers(long a, int b) { return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)).add(BigInteger.TEN).shiftRight(3).longValue(); }
    public static int decimals(int cents, short rate) {
        return BigDecimal.valueOf(cents, 2).multiply(BigDecimal.valueOf(rate, 1)).setScale(2, RoundingMode.HALF_EVEN).compareTo(new BigDecimal("1.50"));
    }
    public static long dates(short year, byte month, byte day) {
        LocalDate date = LocalDate.of(year, (month & 7) + 1, (day & 31) + 1).plusDays(day);
        return date.toEpochDay() + date.getDayOfWeek().getValue() + Period.between(LocalDate.parse("2020-02-29"), date).getMonths();
    }
    public static String times(int seconds) { return Instant.ofEpochSecond(seconds).atOffset(ZoneOffset.ofHours(2)) + " " + Duration.ofSeconds(seconds); }
}
