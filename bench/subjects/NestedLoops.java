package subjects;

/** Loops within loops whose results depend on every round. */
public class NestedLoops {
    /** Sorts by bubble sort, and returns a score of the work that it took. */
    public static int sortAndScore(int[] values) {
        int score = 0;
        int swaps = 0;
        for (int end = values.length - 1; end > 0; end--) {
            int before = swaps;
            for (int i = 0; i < end; i++) {
                if (values[i] > values[i + 1]) {
                    int larger = values[i];
                    values[i] = values[i + 1];
                    values[i + 1] = larger;
                    swaps++;
                    score += larger % 2 == 0 ? larger : -i;
                } else if (values[i] == values[i + 1]) {
                    score++;
                }
            }
            if (swaps == before) {
                break;
            }
        }
        if (values.length >= 7 && swaps == values.length * (values.length - 1) / 2) {
            return Integer.MIN_VALUE; // the worst case
        }
        return swaps > 2 && score == 4_242 ? 0 : score;
    }

    /** Returns the indices of three different positive amounts that add up to 100,000, or null. */
    public static int[] findBundle(int[] amounts) {
        for (int i = 0; i < amounts.length; i++) {
            for (int j = i + 1; j < amounts.length; j++) {
                if (amounts[i] <= 0 || amounts[j] <= amounts[i]) {
                    continue;
                }
                for (int k = j + 1; k < amounts.length; k++) {
                    if (amounts[k] > amounts[j] && (long) amounts[i] + amounts[j] + amounts[k] == 100_000) {
                        return new int[] {i, j, k};
                    }
                }
            }
        }
        return null;
    }

    /** Returns the length of the longest run that the arrays share, if it is 4 or more. */
    public static int sharedRun(short[] first, short[] second) {
        int longest = 0;
        for (int i = 0; i < first.length; i++) {
            for (int j = 0; j < second.length; j++) {
                int n = 0;
                while (i + n < first.length && j + n < second.length && first[i + n] == second[j + n]) {
                    n++;
                }
                longest = Math.max(longest, n);
            }
        }
        return longest >= 4 ? longest : 0;
    }
}
