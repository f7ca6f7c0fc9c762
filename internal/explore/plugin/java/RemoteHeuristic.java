package clew.search;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A heuristic that Clew has made from a plugin's options, and runs for it. */
final class RemoteHeuristic extends SearchHeuristic {
    private final Instance owner;
    private final int index;

    private RemoteHeuristic(Instance owner, int index, double weight) {
        super(weight);
        this.owner = owner;
        this.index = index;
    }

    static List<SearchHeuristic> list(Instance owner, ByteBuffer answer) {
        List<SearchHeuristic> heuristics = new ArrayList<>();
        while (answer.hasRemaining()) {
            heuristics.add(new RemoteHeuristic(owner, answer.getInt(), answer.getDouble()));
        }
        return heuristics;
    }

    @Override
    public String getName() {
        return "heuristic " + index + " of " + owner.className;
    }

    @Override
    public <T extends SearchTarget> double calculateWeight(T target) {
        return calculateWeights(List.of(target))[0];
    }

    @Override
    public double[] calculateWeights(List<? extends SearchTarget> targets) {
        Message question = owner.message(Message.Kind.WEIGH).putInt(index).putInt(targets.size());
        for (SearchTarget target : targets) {
            if (!(target instanceof RemoteTarget remote) || remote.owner != owner) {
                throw new IllegalArgumentException("cannot weigh a foreign target");
            }
            remote.identify(question);
        }
        double[] weights = new double[targets.size()];
        RemoteTarget.known(question.ask()).asDoubleBuffer().get(weights);
        return weights;
    }

    @Override
    public void reset() {
        owner.message(Message.Kind.RESET).putInt(index).ask();
    }
}
