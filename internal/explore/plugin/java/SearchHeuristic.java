package clew.search;

import java.util.List;

/**
 * Weighs targets for probabilistic search.
 *
 * <p>A subclass is public, and has a public constructor that takes the weight, and {@link SearchOptions} if it wants
 * them. Instances live and end as those of {@link SearchStrategy} do.
 */
public abstract class SearchHeuristic {
    /** The heuristic's share in a mixture. The strategy applies it, so a target's weight leaves it out. */
    public final double weight;

    protected SearchHeuristic(double weight) {
        this.weight = weight;
    }

    /** A label for the log. */
    public String getName() {
        return getClass().getName();
    }

    /** Is asked once, before the search. A mode that is not supported fails the run. */
    public boolean supportsMode(SearchMode mode) {
        return true;
    }

    /** Returns a finite number, zero or more. A target's chance is in proportion to it. */
    public abstract <T extends SearchTarget> double calculateWeight(T target);

    /** Weighs the candidates of one selection. On a heuristic from {@link SearchOptions}, it is much faster than a loop. */
    public double[] calculateWeights(List<? extends SearchTarget> targets) {
        double[] weights = new double[targets.size()];
        int i = 0;
        for (SearchTarget target : targets) {
            weights[i++] = calculateWeight(target);
        }
        return weights;
    }

    /** Is called when the strategy is reset. */
    public void reset() {}

    /** Returns e to the power of {@code factor * value}, or of its negation if lower values are preferred. */
    protected double applyExponentialScaling(double value, double factor, boolean preferHigher) {
        return Math.exp(preferHigher ? factor * value : -factor * value);
    }
}
