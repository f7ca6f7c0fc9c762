package trials;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

public class Sample extends Base {
    public enum Mode { PLAIN, FANCY { } }

    public class Inner {
        public int size() {
            return size;
        }
    }

    public static final Sample SHARED = new Sample(9);
    private static final List<Object> HOARD = new ArrayList<>();
    private static int count;

    public int size;

    public Sample(int size) {
        if (size < 0) {
            throw new IllegalArgumentException();
        }
        this.size = size;
    }

    public static Object echo(Object value) {
        return value;
    }

    public static boolean same(Object a, Object b) {
        return a == b;
    }

    public static Runnable lambda() {
        return () -> {};
    }

    public static void check(int x) {
        assert x > 0;
    }

    public static int count() {
        return ++count;
    }

    public static boolean settingsAreFresh() {
        boolean fresh = System.setProperty("sample", "set") == null && !Locale.getDefault().equals(Locale.KOREA);
        Locale.setDefault(Locale.KOREA);
        return fresh;
    }

    public static int rawStreams() throws IOException {
        new FileOutputStream(FileDescriptor.out).write(new byte[200_000]);
        new FileOutputStream(FileDescriptor.err).write(new byte[200_000]);
        Thread.currentThread().interrupt();
        return new FileInputStream(FileDescriptor.in).read();
    }

    public static void hoard() {
        while (true) {
            HOARD.add(new long[100]);
        }
    }

    public static void insist() {
        while (true) {
            try {
                System.exit(0);
            } catch (Throwable t) {
                count++;
            }
        }
    }

    public static void crash() throws ReflectiveOperationException {
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        field.getType().getMethod("putAddress", long.class, long.class).invoke(field.get(null), 0L, 0L);
    }
}

abstract class Base {
    public static int inherited() {
        return 4;
    }
}
