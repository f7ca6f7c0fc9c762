package claims;

import java.lang.ref.WeakReference;
import java.util.*;

/** Claims about statics, and about what else a method finds around it. */
public final class Surroundings {
    public static int setting;
    public static final int[] SHARED = {1};
    private static int calls, neverWritten = 3;
    private static final int[] TABLE = {1, 2, 4, 8}, LEAKED = {1}, WRITTEN = {1}, SECOND_NAME = SHARED;
    private static final String[] NAMES = {"a", "bb"};
    private static final List<String> FIXED = List.of("a", "b"), GROWING = new ArrayList<>();
    private static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
    private static int nested;

    private static final class Timed { static final boolean EARLY = System.currentTimeMillis() < 4_000_000_000_000L; }
    private static final class Late { static final int SEEN = setting; }
    private static final class Writer { void write() { nested++; } }

    private Surroundings() {}

    private static int[] leak() { int[] local = LEAKED; return local; }
    private static void write(int i) { WRITTEN[0] = i; }

    public static void holdsTable(int i) { assert TABLE[i & 3] > 0 && NAMES[i & 1].length() > 0; }
    public static void holdsConstants(int i) { assert neverWritten == 3 && FIXED.get(i & 1) != null; }
    public static void holdsOnlyWrites(int i) { calls = i; }

    public static void failsInAThread() throws InterruptedException {
        int[] cell = {0};
        Thread t = new Thread(() -> cell[0]++);
        t.start();
        t.join();
        assert cell[0] == 0;
    }

    public static void hidesMissingMonitor() { new Object().notify(); }
    public static void hidesSetting() { assert setting == 0; }
    public static void hidesSecondCall() { assert calls++ == 0; }
    public static void hidesNestedWriter() { assert nested == 0; }
    public static void hidesSharedArray() { assert SHARED[0] == 1; }
    public static void hidesSecondName() { assert SECOND_NAME[0] == 1; }
    public static void hidesLeakedArray() { assert LEAKED[0] == 1; }
    public static void hidesWrittenArray() { assert WRITTEN[0] == 1; }
    public static void hidesGrowingList() { assert GROWING.isEmpty(); }
    public static void hidesClockInAnInitializer() { assert Timed.EARLY; }
    public static void hidesOrderOfInitializers() { assert Late.SEEN == 0; }
    public static void hidesThreadLocal() { assert LOCAL.get() == null; }
    public static void hidesSettingOfTheJDK() { assert Thread.getDefaultUncaughtExceptionHandler() == null; }
    public static void hidesClock() { assert System.nanoTime() != 5; }
    public static void hidesRandom() { assert new Random().nextLong() != 5; }
    public static void hidesIdentityHash() { assert new Object().hashCode() != 5; }
    public static void hidesOrderOfASet() { assert Set.of(1, 2).iterator().next() == 1; }
    public static void hidesProperty() { assert System.getProperty("claims.absent") == null; }
    public static void hidesEnvironment() { assert System.getenv("CLAIMS_ABSENT") == null; }
    public static void hidesLocale() { assert !Locale.getDefault().getLanguage().equals("fy"); }
    public static void hidesInterrupt() { assert !Thread.currentThread().isInterrupted(); }
    public static void hidesCollector() { assert new WeakReference<>(new Object()).get() != null; }
    public static void hidesRace() throws InterruptedException {
        int[] cell = {0};
        Thread t = new Thread(() -> cell[0]++);
        t.start();
        cell[0]++;
        t.join();
        assert cell[0] == 2;
    }
}
