package clew.search;

import clew.search.Protocol.Detail;
import clew.search.Protocol.Question;
import clew.wire.Wire;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * A copy of one of Clew's targets. Its lists grow with the path, so Clew leaves each out until the plugin first asks for
 * it, and sends it with every target from then on.
 */
final class RemoteTarget implements SearchTarget {
    final Instance owner;
    final int slot;
    /** Counts up from 1, and so tells this target from others that have had its slot. */
    final long serial;
    /** The owner's count of picks when the target was added. */
    long addedAt;
    boolean taken;

    private final int depth;
    private final int callDepth;
    private final Block block;
    private final Block previous;
    private final double queryCost;
    private int[][] details;

    RemoteTarget(Instance owner, Wire.Reader in) {
        this.owner = owner;
        addedAt = owner.picks;
        slot = in.getInt();
        serial = in.getLong();
        depth = in.getInt();
        callDepth = in.getInt();
        block = owner.block(in.getInt());
        previous = owner.block(in.getInt());
        queryCost = in.getDouble();
        // Each bit stands for a detail that follows.
        for (int sent = in.getInt(); sent != 0; sent &= sent - 1) {
            keep(Integer.numberOfTrailingZeros(sent), in.getInts());
        }
    }

    /** Asks a question about some targets. The argument is a detail, or the index of a constraint or a heuristic. */
    static Wire.Reader askAbout(Instance owner, List<? extends SearchTarget> targets, int kind, int argument) {
        Wire.Writer question = owner.question(kind).putInt(argument).putInt(targets.size());
        for (SearchTarget target : targets) {
            if (!(target instanceof RemoteTarget remote) || remote.owner != owner) {
                throw new IllegalArgumentException("cannot weigh a foreign target");
            }
            question.putInt(remote.slot).putLong(remote.serial);
        }
        Wire.Reader answer = owner.host.ask(question);
        boolean known = answer.getBoolean();
        if (!known) {
            throw new IllegalStateException("Clew has long finished with this target; read what you need of it while it is pending");
        }
        return answer;
    }

    private void keep(int detail, int[] values) {
        if (details == null) {
            details = new int[Protocol.DETAIL_COUNT][];
        }
        details[detail] = values;
    }

    private synchronized int[] fetch(int detail) {
        if (details == null || details[detail] == null) {
            keep(detail, askAbout(owner, List.of(this), Question.DETAIL, detail).getInts());
        }
        return details[detail];
    }

    @Override
    public Block getStmt() {
        return block;
    }

    @Override
    public Block getPrevStmt() {
        return previous;
    }

    @Override
    public MethodGraph getCFG() {
        return block == null ? null : block.graph;
    }

    @Override
    public int getDepth() {
        return depth;
    }

    @Override
    public int getCallDepth() {
        return callDepth;
    }

    @Override
    public List<Block> getCallStack() {
        return owner.blocks(fetch(Detail.STACK));
    }

    @Override
    public List<PathConstraint> getConstraints() {
        int[] costs = fetch(Detail.COSTS);
        PathConstraint[] constraints = new PathConstraint[costs.length];
        for (int i = 0; i < costs.length; i++) {
            constraints[i] = new Constraint(this, i, Float.intBitsToFloat(costs[i]));
        }
        return List.of(constraints);
    }

    @Override
    public double getQueryCost() {
        return queryCost;
    }

    @Override
    public List<Integer> getNewCoverageDepths() {
        return new Ints(fetch(Detail.COVERAGE_DEPTHS));
    }

    @Override
    public List<Integer> getBranchHistory() {
        return new Ints(fetch(Detail.HISTORY));
    }

    @Override
    public int getWaitingTime() {
        return (int) Math.min(owner.picks - addedAt, Integer.MAX_VALUE);
    }

    /** Unlike an identity hash, this one makes the order of a HashSet of targets the same on every run. */
    @Override
    public int hashCode() {
        return Long.hashCode(serial);
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return "target " + serial + " at depth " + depth + (block == null ? "" : " in " + block);
    }

    private record Constraint(RemoteTarget target, int index, double cost) implements PathConstraint {
        @Override
        public double getEstimatedCost() {
            return cost;
        }

        @Override
        public String toString() {
            return askAbout(target.owner, List.of(target), Question.CONSTRAINT, index).getText();
        }
    }

    private static final class Ints extends AbstractList<Integer> implements RandomAccess {
        private final int[] values;

        Ints(int[] values) {
            this.values = values;
        }

        @Override
        public Integer get(int index) {
            return values[index];
        }

        @Override
        public int size() {
            return values.length;
        }
    }
}
