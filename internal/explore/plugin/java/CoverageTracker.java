package clew.search;

/** Says how far the search has come. A null block counts as covered. */
public final class CoverageTracker {
    private static final CoverageTracker INSTANCE = new CoverageTracker();

    private CoverageTracker() {}

    public static CoverageTracker getInstance() {
        return INSTANCE;
    }

    /** Whether an input that is kept for the tests reaches the block. An input runs to its end, so this often comes first. */
    public boolean isStmtCovered(Block block) {
        return block == null || watch(block).tested;
    }

    /** Whether the path of a picked target has reached the block. */
    public boolean isStmtCovered_byExpl(Block block) {
        return block == null || watch(block).explored;
    }

    private static Block watch(Block block) {
        block.graph.owner.watchesCoverage = true;
        return block;
    }
}
