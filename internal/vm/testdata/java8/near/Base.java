package near;

public class Base {
    int hidden() { return 1; }
    public int call() { return hidden(); }

    /** Makes the method visible to subclasses in other packages. */
    public static class Opened extends Base {
        @Override protected int hidden() { return 2; }
    }

    /** Overrides Base's method across a class of another package. */
    public static class Back extends far.Away {
        @Override int hidden() { return 5; }
    }
}
