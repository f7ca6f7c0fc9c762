package lab;

import clew.search.*;
import java.util.*;

/** Takes the oldest of the targets that its one heuristic weighs most. */
public class Greedy extends Bfs<SearchTarget> {
    private final SearchHeuristic heuristic;

    public Greedy(SearchOptions options) { heuristic = options.getHeuristics("by").get(0); }

    @Override public void reset() { super.reset(); heuristic.reset(); }

    @Override public SearchTarget next() {
        SearchTarget best = Collections.max(targets, Comparator.comparingDouble(heuristic::calculateWeight));
        remove(best);
        return best;
    }
}
