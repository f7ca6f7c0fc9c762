package subjects;

/** Decisions whose paths split and join again and again, so that paths far outnumber branches. */
public class ConvergingPaths {
    public static int shippingCents(int grams, short kilometres, byte zone, boolean express, char customerClass) {
        int cents = 499;
        if (grams > 2_000) {
            cents += (grams - 2_000) / 100 * 15;
        }
        if (kilometres > 500) {
            cents += 250;
        } else if (kilometres < 10) {
            cents -= 100;
        }
        if (zone == 7 || zone == 11) {
            cents += 1_200;
        }
        if (express) {
            cents *= 2;
        }
        if (customerClass == 'G') {
            cents -= cents / 10;
        }
        if (cents == 9_998) {
            cents = 9_900;
        }
        return cents;
    }

    /** Each reading adds its own weight, and only one combination raises the silent alarm. */
    public static String alarm(int heat, int smoke, int pressure, long vibration, double humidity) {
        int score = 0;
        if (heat > 70 && heat < 90) {
            score += 1;
        }
        if (smoke % 16 == 5) {
            score += 2;
        }
        if (pressure - heat > 1_000) {
            score += 4;
        }
        if (vibration > 3L * pressure) {
            score += 8;
        }
        if (humidity < 0.25) {
            score += 16;
        }
        if (score == 23) {
            return "silent";
        }
        return score > 23 ? "loud" : "none";
    }

    /** Walks up or down by each step, and tells whether a long walk ends where it began. */
    public static boolean returnsHome(boolean[] steps) {
        int height = 0;
        int peak = 0;
        for (boolean up : steps) {
            height += up ? 1 : -1;
            peak = Math.max(peak, height);
        }
        return peak >= 6 && height == 0;
    }
}
