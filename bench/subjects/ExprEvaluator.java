package subjects;

/** Evaluates integer arithmetic by recursive descent. */
public class ExprEvaluator {
    private final char[] text;
    private int position;

    public ExprEvaluator(char[] text) {
        this.text = text.clone();
    }

    public int evaluate() {
        position = 0;
        int value = sum();
        if (position < text.length) {
            throw new IllegalArgumentException("unexpected '" + text[position] + "' at " + position);
        }
        return value;
    }

    public static boolean isValid(char[] text) {
        try {
            new ExprEvaluator(text).evaluate();
            return true;
        } catch (IllegalArgumentException | ArithmeticException e) {
            return false;
        }
    }

    /** Checks a claim such as "6*7=42". */
    public static String checkEquation(String equation) {
        int sign = equation.indexOf('=');
        if (sign < 0) {
            return "no equation";
        }
        int left = new ExprEvaluator(equation.substring(0, sign).toCharArray()).evaluate();
        int right = new ExprEvaluator(equation.substring(sign + 1).toCharArray()).evaluate();
        if (left != right) {
            return "wrong";
        }
        return left >= 100 ? "impressive" : "right";
    }

    private int sum() {
        int value = product();
        while (true) {
            if (accept('+')) {
                value += product();
            } else if (accept('-')) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    private int product() {
        int value = factor();
        while (true) {
            if (accept('*')) {
                value *= factor();
            } else if (accept('/')) {
                int divisor = factor();
                if (divisor == 0) {
                    throw new ArithmeticException("division by zero before " + position);
                }
                value /= divisor;
            } else {
                return value;
            }
        }
    }

    private int factor() {
        if (accept('-')) {
            return -factor();
        }
        if (accept('(')) {
            int value = sum();
            if (!accept(')')) {
                throw new IllegalArgumentException("missing )");
            }
            return value;
        }
        int start = position;
        int value = 0;
        while (position < text.length && text[position] >= '0' && text[position] <= '9') {
            value = value * 10 + text[position++] - '0';
        }
        if (position == start) {
            throw new IllegalArgumentException("number expected at " + position);
        }
        if (position - start > 9) {
            throw new ArithmeticException("number too long");
        }
        return value;
    }

    private boolean accept(char expected) {
        if (position < text.length && text[position] == expected) {
            position++;
            return true;
        }
        return false;
    }
}
