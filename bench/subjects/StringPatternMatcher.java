package subjects;

/** Matches text against a pattern with ., \d, \w, escapes, the quantifiers *, + and ?, and the anchors ^ and $. */
public class StringPatternMatcher {
    private final String pattern;

    public StringPatternMatcher(String pattern) {
        if (pattern.startsWith("*") || pattern.contains("**")) {
            throw new IllegalArgumentException("nothing to repeat in " + pattern);
        }
        this.pattern = pattern;
    }

    /** Returns the index of the first match, or -1. */
    public int find(String text) {
        if (pattern.startsWith("^")) {
            return matchesFrom(1, text, 0) ? 0 : -1;
        }
        for (int start = 0; start <= text.length(); start++) {
            if (matchesFrom(0, text, start)) {
                return start;
            }
        }
        return -1;
    }

    public static boolean isVersion(String text) {
        return new StringPatternMatcher("^v\\d+\\.\\d+-?\\w*$").find(text) == 0;
    }

    private boolean matchesFrom(int p, String text, int t) {
        if (p == pattern.length()) {
            return true;
        }
        if (pattern.charAt(p) == '$' && p == pattern.length() - 1) {
            return t == text.length();
        }
        int after = p + (pattern.charAt(p) == '\\' ? 2 : 1);
        if (after > pattern.length()) {
            throw new IllegalStateException("dangling backslash");
        }
        return switch (after < pattern.length() ? pattern.charAt(after) : ' ') {
            case '*' -> repeats(p, 0, Integer.MAX_VALUE, after + 1, text, t);
            case '+' -> repeats(p, 1, Integer.MAX_VALUE, after + 1, text, t);
            case '?' -> repeats(p, 0, 1, after + 1, text, t);
            default -> repeats(p, 1, 1, after, text, t);
        };
    }

    private boolean repeats(int atom, int least, int most, int rest, String text, int t) {
        int count = 0;
        while (count < most && t + count < text.length() && accepts(atom, text.charAt(t + count))) {
            count++;
        }
        for (; count >= least; count--) {
            if (matchesFrom(rest, text, t + count)) {
                return true;
            }
        }
        return false;
    }

    private boolean accepts(int atom, char c) {
        char symbol = pattern.charAt(atom);
        if (symbol != '\\') {
            return symbol == '.' || symbol == c;
        }
        char escaped = pattern.charAt(atom + 1);
        if (escaped == 'd') {
            return Character.isDigit(c);
        }
        return escaped == 'w' ? Character.isLetterOrDigit(c) : escaped == c;
    }
}
