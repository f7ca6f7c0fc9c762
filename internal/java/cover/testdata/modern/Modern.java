/** The constructs of Java 17 that JaCoCo filters. */
public class Modern {
    enum Color { RED, GREEN, BLUE, BLACK }

    enum Single { ONLY }

    record Point(int x, long y, String name) {}

    record Custom(int x, int y) {
        Custom {
            if (x < 0) throw new IllegalArgumentException();
        }

        @Override public int x() { return y; }

        @Override public String toString() { return "custom"; }
    }

    static class Exhaustive {
        int all(Color c) {
            return switch (c) {
                case RED, GREEN -> 1;
                case BLUE -> 2;
                case BLACK -> 3;
            };
        }

        int one(Single s) {
            return switch (s) {
                case ONLY -> 1;
            };
        }

        int fallsThrough(Color c, int n) {
            return switch (c) {
                case RED: case GREEN: n++;
                case BLUE: n++;
                case BLACK: yield n;
            };
        }

        int written(Color c) {
            return switch (c) {
                case RED -> 1;
                default -> throw new IncompatibleClassChangeError();
            };
        }

        int inFinally(Color c, int n) {
            try {
                n /= n;
            } finally {
                n = switch (c) {
                    case RED, GREEN -> 1;
                    case BLUE, BLACK -> 2;
                };
            }
            return n;
        }
    }
}
