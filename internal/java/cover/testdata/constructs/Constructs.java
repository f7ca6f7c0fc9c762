import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.util.function.IntPredicate;

/** Every construct of Java 8 that JaCoCo filters, next to look-alikes that it counts. One class for each kind. */
public class Constructs {
    private static int secret;

    private Constructs() {}

    static void work() throws IOException {}

    static class Flow {
        private Flow() {
            secret++;
        }

        int loops(int n) {
            do {
                n--;
            } while (n > 100);
            outer:
            for (int i = 0; i < n; i++) {
                while (n % 3 != 0 && i > 2 || n == 9) {
                    if (--n == 5) continue outer;
                    if (n == 4) break outer;
                }
                n = Math.abs(n);
            }
            if (n == 1) {}
            return n > 0 ? Math.max(n,
                    Math.min(n, 2)) : -n;
        }

        int switches(int n) {
            switch (n) {
                case 1: case 2: n++;
                case 4: n += 2; break;
                case 5: return 0;
            }
            switch (n) {
                case -1000: while (n < 0) n += 7; break;
                default: n--;
                case 1000: n *= 2;
            }
            switch (n) {
                default: n++;
            }
            return n;
        }

        int catches(int n) {
            n++;
            try {
                work();
                n /= n;
            } catch (IOException | ArithmeticException e) {
                n = 0;
            } catch (RuntimeException e) {
                throw e;
            }
            return n;
        }

        void spins() {
            while (true) {}
        }
    }

    static class Synthetics implements Comparable<Synthetics> {
        @Override
        public int compareTo(Synthetics other) {
            IntPredicate positive = n -> n > secret;
            return positive.test(1) ? 1 : 0;
        }

        int order(Plain plain) {
            switch (plain) {
                case A: return 1;
                default: return 2;
            }
        }
    }

    enum Plain { A, B }

    enum Busy {
        A { @Override int size() { return 1; } };

        Busy() {
            secret++;
        }

        int size() { return 0; }

        static Busy valueOf(int n) { return n == 0 ? A : null; }
    }

    interface Defaults {
        default int half(int n) {
            assert n % 2 == 0;
            return n / 2;
        }
    }

    static class Asserts {
        static int start = secret > 0 ? 1 : 2;

        void check(int n) {
            assert n > 0;
            assert n < 10 && n != 5 : "range";
        }
    }

    static class Strings {
        int choose(String s) {
            switch (s) {
                case "Aa": case "BB": return 1; // one hash code
                case "c": secret++;
                case "d": return 2;
                default: return 3;
            }
        }

        IntPredicate inLambda(String s) {
            return n -> {
                switch (s) {
                    case "a": return true;
                }
                return false;
            };
        }

        int byHash(String s) {
            switch (s.hashCode()) {
                case 97: return s.equals("a") ? 1 : 0;
                default: return 2;
            }
        }
    }

    static class Finallies {
        int exits(int n) throws IOException {
            for (int i = 0; i < n; i++) {
                try {
                    if (i == 1) continue;
                    if (i == 2) break;
                    if (i == 3) return i;
                    work();
                } catch (IllegalStateException e) {
                    n--;
                } finally {
                    if (n > 5) secret++;
                }
            }
            return n;
        }

        void emptyCatch(int n) {
            try {
                work();
            } catch (IOException e) {
            } finally {
                secret = n > 0 ? 1 : 200;
            }
        }

        void nested(int n) throws IOException {
            try {
                try {
                    work();
                } finally {
                    switch (n) {
                        case 1: secret++; break;
                        case 2: secret--;
                    }
                }
            } finally {
                try {
                    work();
                } finally {
                    if (n == 0) secret++;
                }
            }
        }

        @SuppressWarnings("finally")
        int abrupt() {
            try {
                work();
            } finally {
                return secret;
            }
        }

        void alwaysThrows() {
            try {
                throw new IllegalStateException();
            } finally {
                secret++;
            }
        }
    }

    static class Resources {
        int fresh() throws IOException {
            try (StringReader r = new StringReader("a")) {
                return r.read();
            }
        }

        void several(Closeable a, Closeable b, int n) throws IOException {
            try (Closeable x = a; Closeable y = b) {
                if (n == 0) return;
                work();
            } catch (IllegalStateException e) {
                secret++;
            } finally {
                secret--;
            }
        }

        void onlyThrows(Closeable a) throws IOException {
            try (Closeable x = a) {
                throw new IOException();
            }
        }
    }

    /** What javac 7 to 10 make of try-with-resources, spelled out so that a current javac makes the same. */
    static class OldResources {
        void inline(Closeable r) throws IOException {
            Throwable primary = null;
            try {
                work();
            } catch (Throwable t) {
                primary = t;
                throw t;
            } finally {
                if (r != null) {
                    if (primary != null) {
                        try {
                            r.close();
                        } catch (Throwable second) {
                            primary.addSuppressed(second);
                        }
                    } else {
                        r.close();
                    }
                }
            }
        }

        void byMethod(Closeable r) throws IOException {
            Throwable primary = null;
            try {
                work();
            } catch (Throwable t) {
                primary = t;
                throw t;
            } finally {
                $closeResource(primary, r);
            }
        }

        static void $closeResource(Throwable primary, AutoCloseable r) {}
    }

    static class Monitors {
        int guarded(Object lock, int n) {
            synchronized (lock) {
                if (n > 0) return 1;
                synchronized (this) {
                    secret++;
                }
            }
            return 0;
        }
    }

    @interface Generated {}

    static class Generated2 {
        @interface Other {}

        @Generated int skipped(int n) { return n > 0 ? 1 : 0; }

        @Other int counted(int n) { return n > 0 ? 1 : 0; }
    }

    @Generated
    static class Skipped {
        int sign(int n) { return n > 0 ? 1 : 0; }
    }
}
