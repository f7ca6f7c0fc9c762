/** Switches with patterns. */
public class ExactPatterns {
    private enum Turn { LEFT, RIGHT }

    public static int types(byte which, int n, String s) {
        return switch (new Object[] {n, s, Turn.LEFT, new int[0]}[which & 3]) {
            case null -> -1;
            case Integer i when i > 1 -> i;
            case String text -> text.length();
            case Turn t -> t.ordinal();
            default -> 0;
        };
    }
    public static int constants(byte which) {
        return switch (Turn.values()[which & 1]) {
            case LEFT -> 1;
            case Turn t when which > 1 -> 2;
            case Turn t -> 3;
        };
    }
}
