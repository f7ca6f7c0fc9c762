package clew.search;

import java.util.List;

/**
 * A pending state: a path from a method's entry up to and including one side of a fork. The solver sees it only once it is
 * picked, so it may prove infeasible.
 *
 * <p>Targets can be map keys, and only their waiting time changes. Their lists cannot be modified. Only Clew implements
 * this interface, which may gain methods.
 */
public interface SearchTarget {
    /** Where the path goes on, or in a library the block that called it. Null if no method of the subject is in progress. */
    Block getStmt();

    /** The last fork, or null if that was no branch of the subject: a check for null, say, or a branch in a library. */
    Block getPrevStmt();

    /** The graph that has {@link #getStmt}, or null if that is null. */
    MethodGraph getCFG();

    /** The number of symbolic decisions on the path. */
    int getDepth();

    /** The number of calls in progress, those of libraries included. */
    int getCallDepth();

    /** The present block of each of the subject's calls in progress, outermost first. */
    List<Block> getCallStack();

    /** The path condition, oldest first. */
    List<PathConstraint> getConstraints();

    /** The sum of the constraints' costs, without fetching them. */
    double getQueryCost();

    /** The depths at which the path was the first to explore a block, in rising order. */
    List<Integer> getNewCoverageDepths();

    /** A number for each fork on the path and the side taken, oldest first. */
    List<Integer> getBranchHistory();

    /** The number of targets picked since this one was added. */
    int getWaitingTime();
}
