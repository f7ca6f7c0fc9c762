package subjects;

/** Searches in sorted arrays. */
public class BinarySearch {
    /** Returns the index of the key, or -(insertion point) - 1. */
    public static int indexOf(int[] sorted, int key) {
        int low = 0;
        int high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < key) {
                low = middle + 1;
            } else if (sorted[middle] > key) {
                high = middle - 1;
            } else {
                return middle;
            }
        }
        return -low - 1;
    }

    /** Checks the order first, and says where in the array the key lies. */
    public static String locate(int[] values, int key) {
        if (values == null || values.length < 8) {
            return "too short";
        }
        for (int i = 1; i < values.length; i++) {
            if (values[i - 1] >= values[i]) {
                throw new IllegalArgumentException("not ascending at " + i);
            }
        }
        int index = indexOf(values, key);
        if (index < 0) {
            return index == -values.length - 1 ? "beyond the end" : "absent";
        }
        return index == values.length / 2 ? "median" : "at " + index;
    }

    /** Searches a sorted array that was rotated by an unknown distance. */
    public static int indexInRotated(long[] values, long key) {
        int low = 0;
        int high = values.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (values[middle] == key) {
                return middle;
            }
            boolean goLeft;
            if (values[low] <= values[middle]) {
                goLeft = values[low] <= key && key < values[middle];
            } else {
                goLeft = key < values[middle] || key > values[high];
            }
            if (goLeft) {
                high = middle - 1;
            } else {
                low = middle + 1;
            }
        }
        return -1;
    }
}
