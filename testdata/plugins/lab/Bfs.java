package lab;

import clew.search.*;
import java.util.*;

/** Breadth-first search, as a researcher would port it. */
public class Bfs<T extends SearchTarget> extends SearchStrategy<T> {
    protected final Deque<T> targets = new LinkedList<>();

    @Override public void add(T target) { targets.add(target); }
    @Override public T next() { return targets.poll(); }
    @Override public void remove(T target) { targets.remove(target); }
    @Override public void reset() { targets.clear(); }
    @Override public Collection<T> getAll() { return targets; }
}
