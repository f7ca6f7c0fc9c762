package forks;

public class Steps {
    public static int climb(int a, int b) {
        if (a > 5) {
            return rest(b);
        }
        return 0;
    }

    private static int rest(int b) {
        if (b == 7) {
            return 2;
        }
        return 1;
    }
}
