package org.example;

import clew.search.CoverageTracker;
import clew.search.SearchOptions;
import clew.search.SearchStrategy;
import clew.search.SearchTarget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes the oldest target that stands before unexplored code, or else the others in turn. A target deeper than the option
 * "maxDepth" gets no such preference.
 */
public final class NewCodeFirst extends SearchStrategy<SearchTarget> {
    private final Set<SearchTarget> promising = new LinkedHashSet<>();
    private final Set<SearchTarget> others = new LinkedHashSet<>();
    private final int maxDepth;

    public NewCodeFirst(SearchOptions options) {
        maxDepth = options.getInt("maxDepth", 50);
        if (maxDepth < 0) {
            throw new IllegalArgumentException("maxDepth must not be negative");
        }
    }

    @Override
    public void add(SearchTarget target) {
        (target.getDepth() <= maxDepth ? promising : others).add(target);
    }

    @Override
    public SearchTarget next() {
        // Coverage only grows, so a target that has lost its promise never regains it.
        while (!promising.isEmpty()) {
            SearchTarget target = takeOldest(promising);
            if (!CoverageTracker.getInstance().isStmtCovered_byExpl(target.getStmt())) {
                return target;
            }
            others.add(target);
        }
        return others.isEmpty() ? null : takeOldest(others);
    }

    private static SearchTarget takeOldest(Set<SearchTarget> targets) {
        SearchTarget oldest = targets.iterator().next();
        targets.remove(oldest);
        return oldest;
    }

    @Override
    public void remove(SearchTarget target) {
        promising.remove(target);
        others.remove(target);
    }

    @Override
    public void reset() {
        promising.clear();
        others.clear();
    }

    @Override
    public Collection<SearchTarget> getAll() {
        List<SearchTarget> all = new ArrayList<>(promising);
        all.addAll(others);
        return all;
    }
}
