package witness;

import static witness.Witness.fails;
import static witness.Witness.ints;

import subjects.BinarySearch;
import subjects.HeapSort;
import subjects.NestedLoops;
import subjects.QuickSort;

/** Inputs for the subjects that search and sort arrays. */
final class Sequences {
    private Sequences() {}

    static void run() {
        binarySearch();
        heapSort();
        nestedLoops();
        quickSort();
    }

    private static void binarySearch() {
        BinarySearch.locate(null, 0);
        BinarySearch.locate(ints(), 0);
        fails(() -> BinarySearch.locate(new int[8], 0));
        for (int key = 0; key <= 9; key++) {
            BinarySearch.locate(ints(1, 2, 3, 4, 5, 6, 7, 8), key);
            BinarySearch.indexInRotated(new long[] {6, 7, 1, 2, 3, 4, 5}, key);
        }
    }

    private static void heapSort() {
        fails(() -> HeapSort.sort(new double[] {Double.NaN}));
        HeapSort.strictHeapLevels(new float[2]);
        HeapSort.strictHeapLevels(new float[1]);
        HeapSort.strictHeapLevels(new float[] {7, 6, 5, 4, 3, 2, 1});
        HeapSort.strictHeapLevels(new float[] {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1});
        HeapSort.spacing(new double[1]);
        HeapSort.spacing(new double[] {2, 4, 1, 3});
        HeapSort.spacing(new double[] {0, 0, 1e-7, 5});
        HeapSort.spacing(new double[] {1, 2, 200, 200.0000001});
    }

    private static void nestedLoops() {
        NestedLoops.sortAndScore(ints(7, 6, 5, 4, 3, 2, 1));
        NestedLoops.sortAndScore(new int[7]);
        NestedLoops.sortAndScore(ints(1_414, 1, 2, 3));
        NestedLoops.sortAndScore(ints(4, 3, 2, 1));
        NestedLoops.findBundle(ints(0, 5, 4, 6, 7, 1));
        NestedLoops.findBundle(ints(1, 2, 99_997));
        NestedLoops.sharedRun(new short[4], new short[4]);
        NestedLoops.sharedRun(new short[] {1}, new short[] {2});
    }

    private static void quickSort() {
        QuickSort sorter = new QuickSort();
        fails(() -> sorter.sort(null));
        sorter.sort(ints(5, 9, 1, 8, 2, 7, 3, 6, 4, 0));
        sorter.hasDegenerated();
        sorter.sort(new int[12]);
        sorter.hasDegenerated();
        sorter.isStraight(ints());
        sorter.isStraight(ints(1, 2, 3, 4, 5));
        sorter.isStraight(ints(1_005, 1_001, 1_002, 1_003, 1_004));
        sorter.isStraight(ints(1_009, 1_001, 1_002, 1_003, 1_004));
        fails(() -> QuickSort.select(ints(), -1));
        fails(() -> QuickSort.select(ints(), 0));
        for (int rank = 0; rank < 5; rank++) {
            QuickSort.select(ints(3, 5, 1, 4, 2), rank);
        }
    }
}
