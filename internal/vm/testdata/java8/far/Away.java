package far;

public class Away extends near.Base {
    int hidden() { return 3; }
    public int own() { return hidden(); }

    public static class Through extends near.Base.Opened {
        @Override protected int hidden() { return 4; }
    }
}
