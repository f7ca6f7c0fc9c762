package clew.search;

import java.util.Collection;

/**
 * Holds the pending targets, and picks the next one to explore.
 *
 * <p>A subclass is public, and has a public constructor that takes {@link SearchOptions} or nothing. Each class under
 * test gets a new instance, which is never called from two threads at once. If it is {@link AutoCloseable}, it is closed
 * when the search ends.
 *
 * @param <T> always {@link SearchTarget}
 */
public abstract class SearchStrategy<T extends SearchTarget> {
    /** For the subclass's own statistics. Clew does not read it. */
    protected int count;

    protected SearchStrategy() {}

    /** A label for the log. */
    public String getName() {
        return getClass().getName();
    }

    /** Is asked once, before the search. A mode that is not supported fails the run. */
    public boolean supportsMode(SearchMode mode) {
        return true;
    }

    /** Takes a new pending target. */
    public abstract void add(T target);

    /** Takes the sides of one fork, or the entries of the methods. */
    public void add(Collection<T> targets) {
        for (T target : targets) {
            add(target);
        }
    }

    /** Removes a pending target and returns it, or returns null if there is none. */
    public abstract T next();

    /** Forgets a pending target. */
    public abstract void remove(T target);

    /** Says that an interleaved strategy has picked this target. */
    public void select(T target) {
        remove(target);
    }

    /** Forgets all targets. A concrete-driven search calls it before it turns to a method. */
    public abstract void reset();

    /** The pending targets. */
    public abstract Collection<T> getAll();

    /** The number of pending targets. It must be 0 when {@link #next} returns null. */
    public int size() {
        return getAll().size();
    }

    /** Returns {@link #count}. */
    public int getTotalExploredCount() {
        return count;
    }

    /**
     * How many targets Clew may take in a row, before it adds the successors of the first: from 1, which is exact, to
     * 1024. More is faster. It is asked once, before the search.
     *
     * <p>The default, 0, means one at a time, unless the strategy keeps taking the oldest target and does not look at
     * coverage. Batches cannot change that order.
     */
    public int getBatchSize() {
        return 0;
    }
}
