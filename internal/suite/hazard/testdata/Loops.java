import java.util.Iterator;

public class Loops {
    private volatile int state;
    private boolean running = true;
    private int position;

    public static int skip(String s) { int i = 0; while (i < s.length()) { if (s.charAt(i) == '#') continue; i++; } return i; }
    public static long total(int n) { long sum = 0; for (int i = 1; i <= n; i++) sum += i; return sum; }
    public static int bytes(int n) { int c = 0; for (byte b = 0; b < n; b++) c++; return c; }
    public static int steps(int step) { int c = 0; if (step < 0) return 0; for (int i = 0; i < 10; i += step) c++; return c; }
    public static int capacity(int n) { int size = 1; while (size < n) size <<= 1; return size; }
    public static String pad(String s, String with) { StringBuilder out = new StringBuilder(); for (int n = s.length(); n < 5; n += with.length()) out.append(with).append(' '); return out.toString(); }
    public static int depth(int n) { return n <= 0 ? 0 : n == 7 ? depth(n) : 1; }

    // The rest end, wait for something, or are kept alive by a stub.
    public static long slow(long n) { long c = 0; for (long i = 0; i < n; i++) c ^= i; return c; }
    public static int deep(int n) { return n <= 0 ? 0 : deep(n - 1); }
    public static void drain(Iterator<String> it) { while (it.hasNext()) it.next(); }
    public void await() { while (state == 0) { } }
    public void serve() { while (running) { position = 0; } }
    public boolean isRunning() { return running; }
    public void work() { while (isRunning()) position = 0; }
    public void poll() { while (true) { synchronized (this) { if (position == 77777) return; } } }
    public void forever() { while (true) { for (int i = 0; i < 3; i++) position = i; } }
    public void advance(int to) { while (position < to) position++; }
    public static int fill(int n) { StringBuilder b = new StringBuilder(); while (b.length() < n) b.append('x'); return 0; }
}
