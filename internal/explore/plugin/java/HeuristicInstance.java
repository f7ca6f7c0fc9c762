package clew.search;

import clew.search.Protocol.Command;
import clew.wire.Wire;
import java.util.List;

/** Calls a heuristic, and checks its weights. */
final class HeuristicInstance extends Instance {
    private SearchHeuristic heuristic;

    HeuristicInstance(Host host, int id) {
        super(host, id);
    }

    @Override
    void start(SearchOptions options, SearchMode mode, double share, Wire.Writer reply) throws Throwable {
        heuristic = construct(SearchHeuristic.class, options, share);
        watchdog.enter(this, "supportsMode");
        reply.putBoolean(heuristic.supportsMode(mode));
        watchdog.leave();
        watchdog.enter(this, "getName");
        reply.putText(String.valueOf(heuristic.getName()));
        watchdog.leave();
    }

    @Override
    void call(int command, Wire.Reader request, Wire.Writer reply) {
        if (command == Command.RESET) {
            watchdog.enter(this, "reset");
            heuristic.reset();
            watchdog.leave();
            return;
        }
        List<SearchTarget> candidates = targets(request);
        int count = candidates.size();
        for (SearchTarget target : candidates) {
            ((RemoteTarget) target).addedAt = picks - request.getInt();
        }
        watchdog.enter(this, "calculateWeight");
        double[] weights = heuristic.calculateWeights(candidates);
        if (weights == null || weights.length != count) {
            throw watchdog.brokeContract("did not return one weight for each of " + count + " targets");
        }
        for (double weight : weights) {
            if (!Double.isFinite(weight) || weight < 0) {
                throw watchdog.brokeContract("returned " + weight + ", but a weight must be finite and not negative");
            }
            reply.putDouble(weight);
        }
        watchdog.leave();
    }
}
