package subjects;

import java.util.HashMap;
import java.util.Map;

/** Small functions on strings. */
public class StringUtils {
    public static String reverse(String text) {
        return text == null ? null : new StringBuilder(text).reverse().toString();
    }

    /** Tells whether text of five or more characters reads the same both ways, whatever its case. */
    public static boolean isPalindrome(String text) {
        for (int i = 0, j = text.length() - 1; i < j; i++, j--) {
            if (Character.toLowerCase(text.charAt(i)) != Character.toLowerCase(text.charAt(j))) {
                return false;
            }
        }
        return text.length() >= 5;
    }

    /** Returns the first eight characters in which digits and capitals alternate, such as "1A2B3C4D", or "". */
    public static String findSerial(String text) {
        for (int start = 0; start + 8 <= text.length(); start++) {
            int length = 0;
            while (length < 8 && fitsSerial(text.charAt(start + length), length)) {
                length++;
            }
            if (length == 8) {
                return text.substring(start, start + 8);
            }
        }
        return "";
    }

    public static boolean areAnagrams(String first, String second) {
        if (first.length() != second.length() || first.equals(second)) {
            return false;
        }
        Map<Character, Integer> counts = new HashMap<>();
        for (char c : first.toCharArray()) {
            counts.put(c, counts.getOrDefault(c, 0) + 1);
        }
        for (char c : second.toCharArray()) {
            Integer count = counts.get(c);
            if (count == null || count == 0) {
                return false;
            }
            counts.put(c, count - 1);
        }
        return true;
    }

    /** Reads a line such as "port=8080;". */
    public static String describeSetting(String line) {
        String setting = line.trim();
        int sign = setting.indexOf('=');
        if (sign < 1 || !setting.endsWith(";")) {
            return "malformed";
        }
        String key = setting.substring(0, sign);
        String value = setting.substring(sign + 1, setting.length() - 1);
        if (key.equals("port")) {
            return Integer.parseInt(value) > 1_023 ? "user port" : "system port";
        }
        return key.equalsIgnoreCase("mode") && value.contains("safe") ? "safe mode" : key + " is " + value;
    }

    private static boolean fitsSerial(char c, int index) {
        return index % 2 == 0 ? c >= '0' && c <= '9' : c >= 'A' && c <= 'Z';
    }
}
