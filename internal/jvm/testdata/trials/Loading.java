package trials;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Classes that do something as they load. */
public class Loading {
    /** Writes to the path that {@link #target} names, and swallows any error. */
    public static class Writer {
        static {
            try {
                Files.writeString(Path.of(target), "x");
            } catch (Throwable t) {
                target = null;
            }
        }

        public static int one() {
            return 1;
        }
    }

    private static String target;

    public static void aim(String path) {
        target = path;
    }

    /** Fails if it meets the files of an earlier self. */
    public static class Housekeeper {
        static {
            try {
                Files.createDirectories(Path.of(System.getProperty("java.io.tmpdir")));
                Path log = Files.createFile(Files.createDirectory(Path.of("logs")).resolve("log"));
                Files.delete(Files.move(log, Path.of("moved")));
                File.createTempFile("abc", null).deleteOnExit();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }

        public static int one() {
            return 1;
        }
    }

    public static class Broken {
        static final int VALUE = Integer.parseInt("one");

        public static int one() {
            return VALUE;
        }
    }

    public static class Asserting {
        static {
            assert target != null : "no target";
        }

        public static int one() {
            return 1;
        }
    }

    /** The tests remove this class's file. */
    public static class Missing {}

    public static class Partial {
        public static int one() {
            return 1;
        }

        public static int needs() {
            return new Missing().hashCode();
        }

        public int two(int... ignored) {
            return 2;
        }

        public static void takes(Missing missing) {}
    }
}
