package subjects;

/** Quicksort with a median-of-three pivot, and insertion sort for short ranges. */
public class QuickSort {
    private static final int SHORT_RANGE = 4;

    private int deepest;

    public int[] sort(int[] values) {
        if (values == null) {
            throw new IllegalArgumentException("no array");
        }
        sort(values, 0, values.length - 1, 1);
        return values;
    }

    /** Tells whether an earlier sort met pivots so poor that it recursed deeply. */
    public boolean hasDegenerated() {
        return deepest >= 7;
    }

    /** Returns the element that has the given index in sorted order. */
    public static int select(int[] values, int rank) {
        if (rank < 0 || rank >= values.length) {
            throw new IndexOutOfBoundsException("rank " + rank);
        }
        int low = 0;
        int high = values.length - 1;
        while (low < high) {
            int split = partition(values, low, high);
            if (split == rank) {
                break;
            }
            if (split < rank) {
                low = split + 1;
            } else {
                high = split - 1;
            }
        }
        return values[rank];
    }

    /** Tells whether five or more cards, above 1000, make an unbroken sequence. */
    public boolean isStraight(int[] cards) {
        sort(cards);
        if (cards.length < 5 || cards[0] <= 1_000) {
            return false;
        }
        for (int i = 1; i < cards.length; i++) {
            if (cards[i] != cards[i - 1] + 1) {
                return false;
            }
        }
        return true;
    }

    private void sort(int[] values, int low, int high, int depth) {
        deepest = Math.max(deepest, depth);
        if (high - low < SHORT_RANGE) {
            for (int i = low + 1; i <= high; i++) {
                for (int j = i; j > low && values[j - 1] > values[j]; j--) {
                    swap(values, j - 1, j);
                }
            }
            return;
        }
        int split = partition(values, low, high);
        sort(values, low, split - 1, depth + 1);
        sort(values, split + 1, high, depth + 1);
    }

    private static int partition(int[] values, int low, int high) {
        int middle = (low + high) >>> 1;
        if (values[middle] < values[low]) {
            swap(values, middle, low);
        }
        if (values[high] < values[low]) {
            swap(values, high, low);
        }
        if (values[middle] < values[high]) {
            swap(values, middle, high);
        }
        int split = low;
        for (int i = low; i < high; i++) {
            if (values[i] < values[high]) {
                swap(values, i, split++);
            }
        }
        swap(values, split, high);
        return split;
    }

    private static void swap(int[] values, int i, int j) {
        int held = values[i];
        values[i] = values[j];
        values[j] = held;
    }
}
