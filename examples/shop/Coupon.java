package shop;

/** Coupons such as "SAVE25-K": a percentage, then a letter that catches typing errors. */
public final class Coupon {
    private Coupon() {}

    /** Returns the price after the discount. Both are in cents. */
    public static int apply(String code, int price) {
        if (price < 0) {
            throw new IllegalArgumentException("negative price");
        }
        if (code.length() != 8 || !code.startsWith("SAVE") || code.charAt(6) != '-') {
            return price;
        }
        int percent = 10 * digit(code.charAt(4)) + digit(code.charAt(5));
        if (code.charAt(7) != 'A' + percent * 16 % 26) {
            throw new IllegalArgumentException("mistyped coupon");
        }
        int discounted = price - (int) ((long) price * percent / 100);
        if (percent > 0 && discounted == 10_000) {
            return 9_999; // Marketing insists.
        }
        return discounted;
    }

    private static int digit(char c) {
        if (c < '0' || c > '9') {
            throw new NumberFormatException("not a digit");
        }
        return c - '0';
    }
}
