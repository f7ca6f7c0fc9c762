package clew.search;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * A copy of one of Clew's targets. Its lists grow with the path, so Clew leaves each out until the plugin first asks for
 * it, and sends it with every target from then on.
 */
final class RemoteTarget implements SearchTarget {
    private enum Detail { HISTORY, COVERAGE_DEPTHS, STACK, COSTS }

    private static final int DETAILS = Detail.values().length;

    final Instance owner;
    final int slot;
    /** Counts up from 1, and so tells this target from others that have had its slot. */
    final long serial;
    long addedAt;
    boolean taken;

    private final int depth;
    private final int callDepth;
    private final Block block;
    private final Block previous;
    private final double queryCost;
    private int[][] details;

    RemoteTarget(Instance owner, ByteBuffer in) {
        this.owner = owner;
        addedAt = owner.picks;
        slot = in.getInt();
        serial = in.getLong();
        depth = in.getInt();
        callDepth = in.getInt();
        block = owner.block(in.getInt());
        previous = owner.block(in.getInt());
        queryCost = in.getDouble();
        for (int sent = in.getInt(); sent != 0; sent &= sent - 1) {
            keep(Integer.numberOfTrailingZeros(sent), Message.ints(in));
        }
    }

    Message identify(Message question) {
        return question.putInt(slot).putLong(serial);
    }

    /** Checks that Clew still had the targets of a question. */
    static ByteBuffer known(ByteBuffer answer) {
        if (answer.getInt() == 0) {
            throw new IllegalStateException("Clew has long finished with this target; read what you need of it while it is pending");
        }
        return answer;
    }

    private void keep(int detail, int[] values) {
        if (details == null) {
            details = new int[DETAILS][];
        }
        details[detail] = values;
    }

    private synchronized int[] fetch(Detail detail) {
        int index = detail.ordinal();
        if (details == null || details[index] == null) {
            keep(index, Message.ints(known(identify(owner.message(Message.Kind.DETAIL).putInt(index)).ask())));
        }
        return details[index];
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

    /** Unlike the identity's, this hash makes the order of a HashSet of targets the same on every run. */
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
            return Message.text(known(target.identify(target.owner.message(Message.Kind.CONSTRAINT).putInt(index)).ask()));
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
