import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeSet;

/** Work on which Clew's interpreter is compared with the JVM's. Each kernel returns a checksum. */
public final class Kernels {
    private Kernels() {}

    /** Runs the kernel that each line of input names, and prints its checksum and its nanoseconds. */
    public static void main(String[] args) throws ReflectiveOperationException {
        Scanner requests = new Scanner(System.in);
        while (requests.hasNextLine()) {
            java.lang.reflect.Method kernel = Kernels.class.getMethod(requests.nextLine());
            long start = System.nanoTime();
            Object checksum = kernel.invoke(null);
            long time = System.nanoTime() - start;
            System.out.println(checksum + " " + time);
        }
    }

    public static int arrayLoop() {
        int[] a = new int[100_000];
        for (int i = 1; i < a.length; i++) {
            a[i] = a[i - 1] * 31 + i;
        }
        int sum = 0;
        for (int x : a) {
            sum += x;
        }
        return sum;
    }

    public static int insertionSort() {
        int[] a = new int[600];
        for (int i = 0; i < a.length; i++) {
            int next = i * 1103515245 >>> 8;
            int j = i;
            for (; j > 0 && a[j - 1] > next; j--) {
                a[j] = a[j - 1];
            }
            a[j] = next;
        }
        return a[a.length / 3];
    }

    public static int staticCalls() {
        return fibonacci(23);
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    interface Shape {
        int area(int scale);
    }

    record Square(int side) implements Shape {
        @Override
        public int area(int scale) {
            return side() * side() * scale;
        }
    }

    record Strip(int length) implements Shape {
        @Override
        public int area(int scale) {
            return length() * scale;
        }
    }

    public static int virtualCalls() {
        Shape[] shapes = {new Square(2), new Strip(3), new Square(5)};
        int sum = 0;
        for (int i = 0; i < 40_000; i++) {
            sum += shapes[i % shapes.length].area(i);
        }
        return sum;
    }

    public static int listAndMap() {
        List<Integer> list = new ArrayList<>();
        Map<Integer, Integer> counts = new HashMap<>();
        for (int i = 0; i < 5_000; i++) {
            list.add(i * 7 % 300);
        }
        for (int x : list) {
            counts.merge(x, 1, Integer::sum);
        }
        return counts.size() * counts.get(7);
    }

    public static int dequeAndTree() {
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        TreeSet<Integer> seen = new TreeSet<>();
        queue.add(1);
        while (!queue.isEmpty()) {
            int next = queue.poll();
            if (seen.add(next)) {
                queue.add(next * 3 % 1009);
                queue.add(next * 5 % 1009);
            }
        }
        return seen.size() + seen.last();
    }

    public static int strings() {
        Map<String, Integer> lengths = new HashMap<>();
        for (int i = 0; i < 2_000; i++) {
            String key = new StringBuilder("key-").append(i % 97).append('/').toString();
            lengths.put(key, key.substring(key.indexOf('-')).length());
        }
        return lengths.size() + lengths.get("key-42/");
    }
}
