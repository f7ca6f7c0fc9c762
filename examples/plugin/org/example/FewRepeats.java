package org.example;

import clew.search.SearchHeuristic;
import clew.search.SearchOptions;
import clew.search.SearchTarget;
import java.util.Collections;
import java.util.List;

/** Keeps a search out of loops: each time that a path has taken its last branch multiplies its weight by the option "decay". */
public final class FewRepeats extends SearchHeuristic {
    private final double decay;

    public FewRepeats(double weight, SearchOptions options) {
        super(weight);
        decay = options.getDouble("decay", 0.5);
    }

    @Override
    public <T extends SearchTarget> double calculateWeight(T target) {
        List<Integer> history = target.getBranchHistory();
        return history.isEmpty() ? 1 : Math.pow(decay, Collections.frequency(history, history.get(history.size() - 1)));
    }
}
