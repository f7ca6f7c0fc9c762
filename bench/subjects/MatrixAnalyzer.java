package subjects;

/** Properties of a rectangular matrix of integers. */
public class MatrixAnalyzer {
    private final int[][] cells;
    private final int columns;

    public MatrixAnalyzer(int[][] cells) {
        if (cells == null || cells.length == 0) {
            throw new IllegalArgumentException("no rows");
        }
        columns = cells[0].length;
        for (int[] row : cells) {
            if (row.length != columns) {
                throw new IllegalArgumentException("ragged");
            }
        }
        this.cells = cells;
    }

    public boolean isSymmetric() {
        if (cells.length != columns) {
            return false;
        }
        for (int i = 0; i < columns; i++) {
            for (int j = 0; j < i; j++) {
                if (cells[i][j] != cells[j][i]) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the sum that every row and column of a square of side 3 or more shares, or 0. */
    public int commonSum() {
        if (cells.length != columns || columns < 3) {
            return 0;
        }
        int expected = 0;
        for (int i = 0; i < columns; i++) {
            int across = 0;
            int down = 0;
            for (int j = 0; j < columns; j++) {
                across += cells[i][j];
                down += cells[j][i];
            }
            if (i == 0) {
                expected = across;
            }
            if (across != expected || down != expected) {
                return 0;
            }
        }
        return expected > 10 ? expected : -1;
    }

    /** Counts the inner cells that are higher than their four neighbours. */
    public int peaks() {
        int count = 0;
        for (int i = 1; i < cells.length - 1; i++) {
            for (int j = 1; j < columns - 1; j++) {
                int height = cells[i][j];
                if (height > cells[i - 1][j] && height > cells[i + 1][j]
                        && height > cells[i][j - 1] && height > cells[i][j + 1]) {
                    count++;
                }
            }
        }
        return count;
    }

    /** Tells whether the top left two-by-two block has an inverse in the integers. */
    public boolean cornerIsUnimodular() {
        long determinant = (long) cells[0][0] * cells[1][1] - (long) cells[0][1] * cells[1][0];
        return determinant == 1 || determinant == -1;
    }
}
