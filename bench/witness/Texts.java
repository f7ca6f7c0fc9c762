package witness;

import static witness.Witness.chars;
import static witness.Witness.fails;
import static witness.Witness.text;

import java.util.List;
import subjects.BracketBalancer;
import subjects.ExprEvaluator;
import subjects.StringPatternMatcher;
import subjects.StringUtils;

/** Inputs for the subjects that read text. */
final class Texts {
    private Texts() {}

    static void run() {
        bracketBalancer();
        exprEvaluator();
        stringPatternMatcher();
        stringUtils();
    }

    private static void bracketBalancer() {
        BracketBalancer.isBalanced(null);
        for (String brackets : List.of("(((())))", "()()()", "[{x}]", ")", "(]", "(", "\"", "\"a\\\"\"")) {
            BracketBalancer.grade(chars(brackets));
        }
    }

    private static void exprEvaluator() {
        for (String expression : List.of("-(1+2)*3/4-5", "1/0", "(1", "1x", "", "1234567890")) {
            ExprEvaluator.isValid(chars(expression));
        }
        for (String equation : List.of("1", "1=2", "6*7=42", "100=100")) {
            ExprEvaluator.checkEquation(text(equation));
        }
    }

    private static void stringPatternMatcher() {
        fails(() -> new StringPatternMatcher("*"));
        fails(() -> new StringPatternMatcher("a**"));
        fails(() -> new StringPatternMatcher("\\").find(""));
        new StringPatternMatcher("$a").find("b");
        new StringPatternMatcher("a.").find("bab");
        for (String version : List.of("v1.2-rc1", "v1.2!", "v1x", "x")) {
            StringPatternMatcher.isVersion(text(version));
        }
    }

    private static void stringUtils() {
        StringUtils.reverse(null);
        StringUtils.reverse("ab");
        for (String word : List.of("Level", "ab", "a")) {
            StringUtils.isPalindrome(text(word));
        }
        StringUtils.findSerial(text("111a 1A2B3C4D"));
        StringUtils.findSerial("");
        for (String other : List.of("a", "ab", "ba", "aa", "ac")) {
            StringUtils.areAnagrams("ab", text(other));
        }
        for (String line : List.of("", "a=b", "port=80;", "port=8080;", "MODE=safe;", "mode=x;", "a=b;")) {
            StringUtils.describeSetting(text(line));
        }
    }
}
