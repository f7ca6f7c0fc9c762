import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.Normalizer;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import sun.misc.Unsafe;

/** Each method needs the JVM, and must give what the JVM gives. The file has the lines "one", "two" and "three". */
public class Outside {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Label {
        String value();
    }

    enum Suit {
        CLUBS,
        HEARTS {}
    }

    record Pair(int left, String right) implements Serializable {}

    static class Bean {
        @Label("tally")
        private int count;

        private final StringBuilder notes = new StringBuilder("a");
        private final Map<Suit, Integer> tricks = new HashMap<>();
        private double ratio = 0.5;

        private int add(int n) {
            if (n < 0) {
                throw new IllegalStateException("negative " + n);
            }
            notes.append(n);
            tricks.merge(Suit.HEARTS, n, Integer::sum);
            return count += n;
        }
    }

    public static String fields(String file, int n) throws ReflectiveOperationException {
        Bean bean = new Bean();
        bean.count = n;
        StringBuilder all = new StringBuilder();
        for (Field field : Bean.class.getDeclaredFields()) {
            field.setAccessible(true);
            all.append(field.getName()).append('=').append(field.get(bean)).append(field.getType()).append(' ');
        }
        return all.toString();
    }

    public static String writesFields(String file, int n) throws ReflectiveOperationException {
        Bean bean = new Bean();
        Bean.class.getDeclaredField("count").setInt(bean, n);
        Bean.class.getDeclaredField("ratio").set(bean, n / 4.0);
        return bean.count + " " + bean.ratio + (Bean.class.getDeclaredField("notes").get(bean) == bean.notes);
    }

    public static String access(String file, int n) throws ReflectiveOperationException {
        Field field = Stranger.class.getDeclaredField("secret");
        if (n > 0) {
            field.setAccessible(true);
        }
        try {
            return "read " + field.get(new Stranger());
        } catch (IllegalAccessException e) {
            return "refused";
        }
    }

    public static String closedModule(String file, int n) throws ReflectiveOperationException {
        return "" + String.class.getDeclaredField("value").trySetAccessible();
    }

    public static String invokes(String file, int n) throws ReflectiveOperationException {
        Bean bean = new Bean();
        bean.tricks.put(Suit.CLUBS, 7);
        bean.tricks.put(Suit.HEARTS, 1);
        Method add = Bean.class.getDeclaredMethod("add", int.class);
        try {
            Object sum = add.invoke(bean, n);
            return sum + " " + bean.count + bean.notes + bean.tricks.get(Suit.HEARTS) + bean.tricks.get(Suit.CLUBS)
                    + bean.notes.toString().equals("a" + n);
        } catch (InvocationTargetException e) {
            return e.getCause().toString();
        }
    }

    public static String constructs(String file, int n) throws ReflectiveOperationException {
        Object pair = Class.forName(n < 0 ? "Nowhere" : "Outside$Pair").getDeclaredConstructors()[0].newInstance(n, "r");
        return pair + " " + pair.equals(new Pair(n, "r"));
    }

    public static String annotations(String file, int n) throws ReflectiveOperationException {
        Label label = Bean.class.getDeclaredField(n > 0 ? "count" : "ratio").getAnnotation(Label.class);
        return label.value() + label.annotationType().getName();
    }

    public static String arrays(String file, int n) {
        long[] numbers = {1, 2, 3};
        Array.setLong(numbers, n, Long.MIN_VALUE);
        return Arrays.toString(numbers) + Array.get(new char[] {'\uffff', 'x'}, 0) + Array.get(new float[] {-1.5f}, 0);
    }

    public static String identities(String file, int n) throws ReflectiveOperationException {
        return "" + (Suit.class.getField("HEARTS").get(null) == Suit.HEARTS)
                + (TimeUnit.class.getField("DAYS").get(null) == TimeUnit.DAYS)
                + (Locale.class.getField("US").get(null) == Locale.US)
                + (Currency.getInstance("EUR") == Currency.getInstance(n > 0 ? "EUR" : "USD"))
                + (Outside.class.getClassLoader() == Bean.class.getClassLoader())
                + (Bean.class.getDeclaredField("count").getName() == "count");
    }

    public static String readsLines(String file, int n) throws IOException {
        try (BufferedReader reader = new BufferedReader(new FileReader(n < 0 ? file + ".absent" : file))) {
            for (int i = 0; i < n; i++) {
                reader.readLine();
            }
            return reader.readLine();
        }
    }

    public static String readsTwice(String file, int n) throws IOException {
        try (InputStream one = new FileInputStream(file);
                InputStream other = new FileInputStream(file)) {
            byte[] buffer = new byte[6];
            one.skip(Math.abs(n));
            return one.read(buffer, 1, 4) + Arrays.toString(buffer) + other.read() + " " + one.read() + one.equals(other);
        }
    }

    public static String readsByPath(String file, int n) throws IOException {
        return Files.readAllLines(Path.of(file)).get(n) + new File(file).length() + new File(file).getName();
    }

    public static String readsResource(String file, int n) throws IOException {
        try (InputStream in = Outside.class.getResourceAsStream(n < 0 ? "absent" : "Stranger.class")) {
            return Arrays.toString(in.readNBytes(4 + n));
        }
    }

    public static String digests(String file, int n) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance(n < 0 ? "none" : "SHA-256");
        CRC32 crc = new CRC32();
        for (int i = 0; i < n; i++) {
            digest.update((byte) i);
            crc.update(i);
        }
        return Arrays.toString(digest.digest()) + crc.getValue();
    }

    public static String compresses(String file, int n) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(("text " + n).getBytes(StandardCharsets.UTF_8));
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    public static String serializes(String file, int n) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new ArrayList<>(List.of(new Pair(n, "p"), Suit.HEARTS)));
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            List<?> copy = (List<?>) in.readObject();
            return bytes.size() + " " + copy + (copy.get(1) == Suit.HEARTS);
        }
    }

    public static String formats(String file, int n) {
        return new DecimalFormat("#,##0.00", DecimalFormatSymbols.getInstance(Locale.GERMANY)).format(n * 1234.5)
                + Normalizer.normalize("\u00e9" + n, Normalizer.Form.NFD)
                + Instant.ofEpochSecond(n * 9_000_000L).atZone(ZoneId.of("Europe/Paris"));
    }

    @SuppressWarnings("removal")
    public static String usesUnsafe(String file, int n) throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Bean bean = new Bean();
        boolean swapped = unsafe.compareAndSwapInt(bean, unsafe.objectFieldOffset(Bean.class.getDeclaredField("count")), n, 9);
        return swapped + " " + bean.count + " " + unsafe.getShort(new byte[] {1, 2}, (long) Unsafe.ARRAY_BYTE_BASE_OFFSET);
    }

    public static String booted(String file, int n) {
        Thread thread = Thread.currentThread();
        return ClassLoader.getSystemResource("absent" + n) + thread.getName() + thread.getPriority() + thread.getState()
                + (thread.getContextClassLoader() == Outside.class.getClassLoader());
    }

    public static String byReference(String file, int n) {
        return java.util.Optional.of(Bean.class).map(Class::getDeclaredFields).get()[n].getName();
    }

    public static String borrows(String file, int n) {
        return Guarded.NAMES.get(n) + (Guarded.SAME == Guarded.NAMES) + Guarded.count++ % 1;
    }

    public static String retries(String file, int n) {
        return Registered.ONLY.name + Registry.ALL.size() + (Registry.ALL.get(0) == Registered.ONLY) + Registered.FIELDS;
    }

    // These vary.

    public static String defaultLocale(String file, int n) {
        return DecimalFormatSymbols.getInstance().getDecimalSeparator() + Currency.getInstance("USD").getDisplayName();
    }

    public static String defaultZone(String file, int n) {
        return new SimpleDateFormat("HH:mm", Locale.US).format(new Date(0)) + TimeZone.getDefault().getID();
    }

    public static String random(String file, int n) {
        return "" + new java.security.SecureRandom().nextBoolean();
    }

    public static String environment(String file, int n) {
        return System.getenv("PATH");
    }

    public static String workingDirectory(String file, int n) {
        return new File("x").getAbsolutePath();
    }

    public static String initializedProperty(String file, int n) {
        return "" + Platform.MODERN;
    }

    public static String setsProperty(String file, int n) {
        String before = System.getProperty("outside.key");
        System.setProperty("outside.key", "v" + n);
        return before + System.getProperty("outside.key");
    }

    public static String steadyBesideProperty(String file, int n) {
        return Platform.NAME + System.getProperty("outside.unset");
    }

    // These cannot finish.

    public static String writes(String file, int n) throws IOException {
        return "" + Files.writeString(Path.of(file), "overwritten");
    }

    public static String exits(String file, int n) {
        System.exit(n);
        return "";
    }

    public static String waits(String file, int n) throws ReflectiveOperationException {
        return "" + Thread.class.getMethod("sleep", long.class).invoke(null, 60_000L + n);
    }

    public static String passesLambda(String file, int n) throws ReflectiveOperationException {
        Runnable task = () -> {};
        return "" + Runnable.class.getMethod("run").invoke(task);
    }

    public static String branches(String file, int n) throws ReflectiveOperationException {
        int length = Bean.class.getDeclaredField("count").getName().length();
        return n == length * 1000 ? "hit" : "miss";
    }

    public static String lazy(String file, int n) {
        return "" + Lazy.table()[n] + Lazy.next()[0];
    }

    /** Its initializer needs a class that the test takes away. */
    static class Guarded {
        static final List<String> NAMES = new ArrayList<>();
        static final List<String> SAME = NAMES;
        static int count;

        static {
            NAMES.add("first");
            try {
                NAMES.add(new Missing().toString());
            } catch (NoClassDefFoundError e) {
                NAMES.add("missing");
            }
        }
    }

    static class Missing {}

    static class Registry {
        static final List<Registered> ALL = new ArrayList<>();
    }

    /** Its initializer changes another class before it needs the JVM, and so is run twice. */
    static class Registered {
        static final Registered ONLY = new Registered();
        static final int FIELDS = Bean.class.getDeclaredFields().length;
        final String name = "only";

        Registered() {
            Registry.ALL.add(this);
        }
    }

    static class Platform {
        static final String VERSION = System.getProperty("java.version");
        static final String NAME = "platform".toUpperCase(Locale.ROOT);
        static final boolean MODERN = !VERSION.startsWith("1.");
    }

    static class Lazy {
        private static int[] table;
        private static int calls;

        static int[] table() {
            if (table == null) {
                table = new int[Bean.class.getDeclaredFields().length * 10_000];
                for (int i = 0; i < table.length; i++) {
                    table[i] = i * i;
                }
            }
            return table;
        }

        /** It looks like a lazy getter, but is none. */
        static int[] next() {
            for (int i = Bean.class.getDeclaredFields().length * 1000; i > 0; i--) {
                calls++;
            }
            return new int[] {calls};
        }
    }
}
