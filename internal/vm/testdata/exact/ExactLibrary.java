import java.io.*;
import java.math.BigInteger;
import java.nio.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Parts of the JDK that have a static or two of their own. */
public class ExactLibrary {
    public static String dates(short days) {
        LocalDate date = LocalDate.parse(LocalDate.ofEpochDay(days * 100L).format(DateTimeFormatter.ISO_DATE));
        return "" + date + Instant.ofEpochSecond(days);
    }
    public static String amounts(String s) { return "" + Duration.parse("PT" + s + "S") + Period.parse("P" + s + "D"); }
    public static String powers(int base, byte exponent) { return BigInteger.valueOf(base).modPow(BigInteger.valueOf(exponent & 127), BigInteger.valueOf(1001)).toString(); }
    public static String locales() { return "" + Locale.JAPAN + Locale.CHINA + Locale.ITALY + Locale.CANADA + Locale.KOREA; }
    public static long buffers(int n) { return IntBuffer.allocate(1).put(n).get(0) + LongBuffer.allocate(1).put(n).get(0) + CharBuffer.allocate(1).put((char) n).get(0); }

    public static String lines(String s) throws IOException { return new BufferedReader(new StringReader(s)).readLine(); }
    public static long bytes(byte[] bytes) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new ByteArrayInputStream(Arrays.copyOf(bytes, 16))))) {
            return in.readShort() + in.readChar() + in.readInt() + in.readLong();
        }
    }

    public static Object[] empties(int key) { return new Object[] {Collections.emptySortedMap().get(key), Collections.emptyNavigableSet().contains(key)}; }
    public static String properties(String key) {
        Properties all = new Properties();
        all.setProperty("a", "b");
        return all.getProperty(key, "none");
    }
    public static int futures(int n) { return CompletableFuture.completedFuture(n).thenApply(v -> v + 1).join(); }
    public static boolean stamped(int stamp) { return new AtomicStampedReference<>(null, 1).compareAndSet(null, null, stamp, 2); }
    public static boolean locked(boolean twice) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        return lock.writeLock().tryLock() && (!twice || lock.writeLock().tryLock()) && lock.isWriteLockedByCurrentThread();
    }
}
