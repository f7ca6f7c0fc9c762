package lab;

import clew.search.*;
import java.util.*;

/** Prints its options, and all that it can see of each target that it picks. */
public class Probe extends Bfs<SearchTarget> {
    public Probe(SearchOptions o) {
        System.out.println(Arrays.asList(o.getInt("i", 1), o.getLong("l", 2), o.getDouble("d", 3), o.getBoolean("b", false),
                o.getString("s", null), o.getString("absent", null), o.getRequiredInt("r")));
        System.err.println("random " + o.getRandom().nextInt());
    }

    @Override public void add(Collection<SearchTarget> siblings) {
        System.out.println("siblings " + siblings.size());
        super.add(siblings);
    }

    @Override public SearchTarget next() {
        SearchTarget t = super.next();
        CoverageTracker coverage = CoverageTracker.getInstance();
        Block at = t.getStmt();
        System.out.printf(Locale.ROOT, "%s line %d %s after %s depth %d calls %d stack %d history %d new %s waited %d explored %b tested %b cost %.1f",
                t.getCFG(), at.getLine(), at.getKind(), t.getPrevStmt() == null ? "-" : t.getPrevStmt().getSuccessors().indexOf(at), t.getDepth(),
                t.getCallDepth(), t.getCallStack().size(), t.getBranchHistory().size(), t.getNewCoverageDepths(), t.getWaitingTime(),
                coverage.isStmtCovered_byExpl(at), coverage.isStmtCovered(at), t.getQueryCost());
        t.getConstraints().forEach(c -> System.out.print(" {" + c + " " + c.getEstimatedCost() + "}"));
        at.getCalls().forEach(callee -> System.out.print(" to " + callee.getName() + " of " + callee.getBlocks().size()));
        System.out.println();
        return t;
    }
}
