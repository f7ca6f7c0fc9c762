package clew.search;

/** One condition on the inputs. Its {@code toString} is for people to read, and is slow. */
public interface PathConstraint {
    /** Estimates the solver's work from the operators. A comparison of two ints costs 1. */
    double getEstimatedCost();
}
