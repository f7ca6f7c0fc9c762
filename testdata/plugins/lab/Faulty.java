package lab;

import clew.search.*;
import java.lang.reflect.Proxy;
import java.util.*;

/** Plugins that go wrong, most of them once the search has found something. */
public class Faulty {
    abstract static class Late extends Bfs<SearchTarget> {
        abstract SearchTarget fault(SearchTarget target) throws InterruptedException;

        @Override public SearchTarget next() {
            try {
                return ++count < 3 ? super.next() : fault(targets.peek());
            } catch (InterruptedException e) {
                throw new IllegalStateException("wrapped", e);
            }
        }
    }

    public static class Throws extends Late {
        @Override SearchTarget fault(SearchTarget target) throws InterruptedException { throw new InterruptedException("the cause"); }
    }

    public static class Hangs extends Late {
        @Override SearchTarget fault(SearchTarget target) throws InterruptedException { Thread.sleep(Long.MAX_VALUE); return null; }
    }

    public static class Foreign extends Late {
        @Override SearchTarget fault(SearchTarget target) {
            return (SearchTarget) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {SearchTarget.class}, (p, m, a) -> m.invoke(target, a));
        }
    }

    public static class Repeats extends Late {
        @Override SearchTarget fault(SearchTarget target) { return target; }
    }

    public static class GivesUp extends Late {
        @Override SearchTarget fault(SearchTarget target) { return null; }
    }

    public static class Exits extends Late {
        @Override SearchTarget fault(SearchTarget target) { System.exit(0); return null; }
    }

    public static class Halts extends Late {
        @Override SearchTarget fault(SearchTarget target) { Runtime.getRuntime().halt(7); return null; }
    }

    public static class Leaks extends Late {
        private final List<long[]> kept = new LinkedList<>();

        @Override SearchTarget fault(SearchTarget target) { while (true) kept.add(new long[1000]); }
    }

    public static class CannotSelect extends Bfs<SearchTarget> {
        @Override public void select(SearchTarget target) { select(target); }
    }

    public static class SymbolicOnly extends Bfs<SearchTarget> {
        @Override public boolean supportsMode(SearchMode mode) { return mode == SearchMode.SYMBOLIC; }
    }

    public static class NoConstructor extends Bfs<SearchTarget> {
        public NoConstructor(int size) {}
    }

    public static class Negative extends SearchHeuristic {
        public Negative(double weight) { super(weight); }

        @Override public double calculateWeight(SearchTarget target) { return -1; }
    }
}
