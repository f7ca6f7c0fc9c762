package lab;

import clew.search.*;

public class Dfs extends Bfs<SearchTarget> {
    @Override public SearchTarget next() { return targets.pollLast(); }
}
