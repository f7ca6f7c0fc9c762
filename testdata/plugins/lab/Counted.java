package lab;

import clew.search.*;

/** Takes the oldest or the newest target, and reports the most that it was asked for with no addition between. */
public class Counted extends Bfs<SearchTarget> implements AutoCloseable {
    private final boolean newest;
    private final int batch;
    private int run;
    private int longest;

    public Counted(SearchOptions options) {
        newest = options.getBoolean("newest", false);
        batch = options.getInt("batch", 0);
    }

    @Override public void add(SearchTarget target) { run = 0; super.add(target); }
    @Override public int getBatchSize() { return batch; }
    @Override public void close() { System.out.println("longest run " + longest); }

    @Override public SearchTarget next() {
        longest = Math.max(longest, ++run);
        return newest ? targets.pollLast() : targets.pollFirst();
    }
}
