package trials;

/** Loads a native library that every JDK has, and that the worker does not use. */
public class Native {
    static {
        System.loadLibrary("rmi");
    }

    public static int again() {
        Runtime.getRuntime().loadLibrary("rmi");
        return 1;
    }
}
