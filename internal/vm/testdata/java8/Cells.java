import java.util.Arrays;

/** Arrays and fields, with indexes and lengths that depend on the input. */
public class Cells {
    private static final int[] TABLE = {3, 3, 3, 1, 4, 1, 5, 5, 9};
    private static long total;
    private static final class Fields { boolean z; byte b; char c; short s; int i; long l; float f; double d; String text; }

    public static int equalWords(long a, long b, double c) {
        return (java.util.Arrays.equals(new long[] {0, a}, new long[] {0, b}) ? 1 : 0) + (java.util.Arrays.equals(new double[] {0, c}, new double[] {0, 1}) ? 2 : 0);
    }
    public static int load(int[] a, int i) { return a[i] + TABLE[a[0]]; }
    public static int[] store(int[] a, int i, int j, int v) {
        a[i] = v;
        a[0] += a[j];
        a[j]++;
        return a;
    }
    public static double everyType(boolean[] z, byte[] b, char[] c, short[] s, boolean flip, int v) {
        int i = flip ? 1 : v & 1;
        z[i] ^= flip;
        b[i] += (byte) v;
        c[i] -= (char) v;
        s[i] *= (short) v;
        return z[0] ? b[0] + c[1] : s[0];
    }
    public static double wide(long[] l, float[] f, double[] d, int i) { return l[i & 1]++ + (f[i & 1] *= 2) + (d[i & 1] = l[0]) + d[0]; }
    public static long[] allocate(byte n, int i, long v) {
        long[] a = new long[n];
        a[i] = v;
        a[n - 1] += a[n / 2];
        return a;
    }
    public static int loadFromNew(byte n, int i) {
        int[] a = new int[n];
        a[0] = 7;
        return a[i] + a.length;
    }
    public static int[][] grid(int rows, int columns, int i) {
        int[][] g = new int[rows % 5][columns % 5];
        g[i % 3][i % 2] = i;
        return g;
    }
    public static int ragged(int a, int b) { return new byte[a % 3][b % 3][].length + new String[b % 4][].length; }
    public static int matrix(int[][] m, int i, int j) { return m[i & 1][j & 1] = m[j & 1][i & 1] + m.length; }
    public static String pick(String[] words, int i, String word) {
        words[0] = word;
        return words[i];
    }
    public static int[] manyStores(int i, int v) {
        int[] a = new int[4];
        for (int k = 0; k < (i & 255); k++) a[(v + k) & 3] += k;
        return a;
    }
    public static int large(int i, int v) {
        int[] a = new int[2000];
        a[v & 1023] = v;
        return a[i & 1023];
    }
    public static int[] cloned(int[] a, int i) {
        a[i] = 1;
        int[] b = a.clone();
        a[0] = 2;
        b[i] += a[i];
        return b;
    }
    public static int[] copy(int[] a, int from, int to, int n) {
        System.arraycopy(a, from % 3, a, to % 3, n % 4);
        return a;
    }
    public static Object[] copyChecked(String s, int n) {
        Object[] to = new Integer[3];
        System.arraycopy(new Object[] {n, s, n}, 0, to, 0, n & 3);
        return to;
    }
    public static double fields(int i, long l, double d, String text) {
        Fields o = new Fields();
        o.z = i > 0;
        o.b = (byte) (o.c = (char) (o.s = (short) (o.i = i)));
        o.f = (float) (o.d = d);
        o.l = l;
        o.text = text;
        total = o.l++;
        return o.z ? o.b + o.c + o.s + o.i++ + o.text.length() : total++ + o.l + o.f + o.d;
    }

    public static int[] sort(int[] a) { Arrays.sort(a); return a; }
    public static double[] sortDoubles(double[] a) { Arrays.sort(a); return a; }
    public static String[] sortStrings(String[] a) { Arrays.sort(a); return a; }
    public static int sortMany(int seed) {
        long[] a = new long[120];
        for (int i = 0; i < a.length; i++) a[i] = seed = seed * 1103515245 + 12345;
        Arrays.sort(a);
        return Arrays.hashCode(a);
    }
    public static int[] ranges(int[] a, byte n, int v) {
        int[] b = Arrays.copyOf(a, n);
        Arrays.fill(b, n / 2, n, v);
        return Arrays.copyOfRange(b, v & 1, n + 1);
    }
    public static int[] search(int[] a, int[] b, int v) { return new int[] {Arrays.binarySearch(a, v), Arrays.equals(a, b) ? 1 : 0, Arrays.hashCode(a)}; }
    public static int hashes(byte[] b, char[] c, float[] f) {
        return Arrays.hashCode(b) + Arrays.hashCode(c) + (Arrays.equals(f, f.clone()) && Arrays.equals(b, new byte[8]) ? 1 : 0);
    }
    public static String print(int[][] m, char[] c, double[] d) { return Arrays.deepToString(m) + Arrays.toString(c) + Arrays.toString(d); }
}
