package forks;

/** Paths that cost next to nothing, so that a search's time goes to its strategy. */
public class Forks {
    public static int few(boolean a, boolean b, boolean c, boolean d, boolean e, boolean f, boolean g, boolean h) {
        return (a ? 1 : 0) + (b ? 1 : 0) + (c ? 1 : 0) + (d ? 1 : 0) + (e ? 1 : 0) + (f ? 1 : 0) + (g ? 1 : 0) + (h ? 1 : 0);
    }

    public static int many(boolean a, boolean b, boolean c, boolean d, boolean e, boolean f, boolean g, boolean h, boolean i,
            boolean j, boolean k, boolean l, boolean m, boolean n, boolean o, boolean p, boolean q) {
        return few(a, b, c, d, e, f, g, h) + few(i, j, k, l, m, n, o, p) + (q ? 1 : 0);
    }
}
