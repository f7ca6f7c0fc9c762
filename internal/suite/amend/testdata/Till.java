package shop;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;

public class Till {
    public enum Mode { OPEN, SHUT }

    public interface Ledger {
        void book(String account, long cents);
        void file(List<String> notes);
        int limit();
    }

    private final Ledger ledger;

    public Till(Ledger ledger) { this.ledger = Objects.requireNonNull(ledger); }

    public void sell() { ledger.book("sales", 599); ledger.book("tax", 7); }
    public void shut() { ledger.file(List.of("late")); ledger.file(List.of("late")); }
    public void idle() {}
    public Ledger ledger() { return ledger; }

    public static Mode mode(int hour) { return hour < 12 ? Mode.OPEN : hour < 20 ? Mode.SHUT : null; }
    public static boolean takes(int cents) { return cents != 2; }
    public static BigDecimal rate() { return new BigDecimal("2.75"); }
    public static LocalDate opened() { return LocalDate.of(2021, 1, 2); }
    public static List<String> coins() { return List.of("a", "b", "c\");"); }
    public static List<Object> drawers() { return List.of(new Object()); }
    public static int[] sizes() { return new int[] {3}; }
    public static Optional<String> coupon() { return Optional.of("autumn"); }
    public static Integer level() { return 3; }
    public static double share(int parts) throws java.io.IOException { return 0.25; }
    public static int count() { throw new IllegalStateException("closed"); }
    public static void refund() { throw new UnsupportedOperationException("never"); }
    public static long stamp() { return System.nanoTime(); }
}
