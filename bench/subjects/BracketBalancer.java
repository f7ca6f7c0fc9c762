package subjects;

import java.util.ArrayDeque;
import java.util.Deque;

/** Checks the nesting of brackets. */
public class BracketBalancer {
    /** Returns the index of the first fault, the length if a bracket stays open, or -1. Quoted text is skipped. */
    public static int firstFault(char[] text) {
        Deque<Character> expected = new ArrayDeque<>();
        boolean quoted = false;
        for (int i = 0; i < text.length; i++) {
            char c = text[i];
            if (quoted) {
                if (c == '\\') {
                    i++;
                } else if (c == '"') {
                    quoted = false;
                }
                continue;
            }
            switch (c) {
                case '"' -> quoted = true;
                case '(' -> expected.push(')');
                case '[' -> expected.push(']');
                case '{' -> expected.push('}');
                case ')', ']', '}' -> {
                    if (expected.isEmpty() || expected.pop() != c) {
                        return i;
                    }
                }
                default -> { }
            }
        }
        return quoted || !expected.isEmpty() ? text.length : -1;
    }

    public static boolean isBalanced(char[] text) {
        return text != null && firstFault(text) < 0;
    }

    /** Grades balanced text by how deeply its round brackets nest and how many groups stand side by side. */
    public static String grade(char[] text) {
        if (!isBalanced(text)) {
            return "unbalanced";
        }
        int depth = 0;
        int deepest = 0;
        int groups = 0;
        for (char c : text) {
            if (c == '(') {
                deepest = Math.max(deepest, ++depth);
            } else if (c == ')' && --depth == 0) {
                groups++;
            }
        }
        if (deepest >= 4) {
            return "deep";
        }
        return groups >= 3 ? "wide" : "simple";
    }
}
