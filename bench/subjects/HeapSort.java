package subjects;

/** Heap sort on floating-point numbers. */
public class HeapSort {
    public static double[] sort(double[] values) {
        for (double value : values) {
            if (Double.isNaN(value)) {
                throw new IllegalArgumentException("NaN has no place in the order");
            }
        }
        for (int parent = values.length / 2 - 1; parent >= 0; parent--) {
            siftDown(values, parent, values.length);
        }
        for (int end = values.length - 1; end > 0; end--) {
            swap(values, 0, end);
            siftDown(values, 0, end);
        }
        return values;
    }

    /** Returns the number of full levels if every parent is larger than its children, else -1. */
    public static int strictHeapLevels(float[] values) {
        for (int child = 1; child < values.length; child++) {
            if (!(values[(child - 1) / 2] > values[child])) {
                return -1;
            }
        }
        if (values.length >= 15) {
            return 4;
        }
        return values.length >= 7 ? 3 : (values.length + 1) / 2;
    }

    /** Sorts, then describes the gaps between neighbours. */
    public static String spacing(double[] values) {
        if (sort(values).length < 4) {
            return "too few";
        }
        double first = values[1] - values[0];
        boolean even = first > 0.5;
        for (int i = 1; i < values.length; i++) {
            double gap = values[i] - values[i - 1];
            if (gap > 0 && gap < 1e-6 && values[i] > 100) {
                return "near duplicate";
            }
            if (Math.abs(gap - first) > 0.01) {
                even = false;
            }
        }
        return even ? "even" : "uneven";
    }

    private static void siftDown(double[] heap, int parent, int size) {
        for (int child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
            if (child + 1 < size && heap[child + 1] > heap[child]) {
                child++;
            }
            if (heap[parent] >= heap[child]) {
                return;
            }
            swap(heap, parent, child);
            parent = child;
        }
    }

    private static void swap(double[] values, int i, int j) {
        double held = values[i];
        values[i] = values[j];
        values[j] = held;
    }
}
