package clew.search;

import clew.search.Protocol.Question;
import clew.wire.Wire;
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

    static List<SearchHeuristic> list(Instance owner, Wire.Reader answer) {
        List<SearchHeuristic> heuristics = new ArrayList<>();
        while (answer.hasMore()) {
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
        Wire.Reader answer = RemoteTarget.askAbout(owner, targets, Question.WEIGH, index);
        double[] weights = new double[targets.size()];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = answer.getDouble();
        }
        return weights;
    }

    @Override
    public void reset() {
        owner.host.ask(owner.question(Question.RESET).putInt(index));
    }
}
