package clew.search;

import clew.search.Protocol.Command;
import clew.wire.Wire;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** Calls a strategy, checks its picks, and decides how many to take at once. */
final class StrategyInstance extends Instance {
    private static final int MAX_BATCH = 1024;
    /** An automatic batch grows by one for this many picks of the oldest target. */
    private static final int PICKS_PER_STEP = 32;

    private SearchStrategy<SearchTarget> strategy;
    private int batchSize;
    private int pending;
    /** The serial numbers of the newest target, and of the newest one that a reset has dropped. */
    private long newest;
    private long dropped;
    /** The pending targets, oldest first, or null once the strategy has picked any but the oldest. */
    private Queue<RemoteTarget> arrivals = new ArrayDeque<>();
    /** How often the strategy had a choice and took the oldest. */
    private long streak;

    StrategyInstance(Host host, int id) {
        super(host, id);
    }

    @Override
    @SuppressWarnings("unchecked") // SearchTarget has no public subtype.
    void start(SearchOptions options, SearchMode mode, double share, Wire.Writer reply) throws Throwable {
        strategy = construct(SearchStrategy.class, options);
        watchdog.enter(this, "supportsMode");
        reply.putBoolean(strategy.supportsMode(mode));
        watchdog.leave();
        watchdog.enter(this, "getName");
        reply.putText(String.valueOf(strategy.getName()));
        watchdog.leave();
        watchdog.enter(this, "getBatchSize");
        batchSize = strategy.getBatchSize();
        if (batchSize < 0 || batchSize > MAX_BATCH) {
            throw watchdog.brokeContract("returned " + batchSize + ", which is not from 0 to " + MAX_BATCH);
        }
        watchdog.leave();
    }

    @Override
    void call(int command, Wire.Reader request, Wire.Writer reply) {
        switch (command) {
            case Command.ADD -> {
                List<SearchTarget> siblings = targets(request);
                for (SearchTarget target : siblings) {
                    arrive((RemoteTarget) target);
                }
                watchdog.enter(this, "add");
                strategy.add(siblings);
                watchdog.leave();
            }
            case Command.SELECT -> {
                RemoteTarget target = target(request);
                take(target);
                watchdog.enter(this, "select");
                strategy.select(target);
                watchdog.leave();
            }
            case Command.RESET -> {
                pending = 0;
                dropped = newest;
                if (arrivals != null) {
                    arrivals.clear();
                }
                watchdog.enter(this, "reset");
                strategy.reset();
                watchdog.leave();
            }
            case Command.NEXT -> {
                for (int taken = 0; taken < batchLimit() && pending > 0; taken++) {
                    RemoteTarget target = next();
                    if (target == null) {
                        break;
                    }
                    reply.putInt(target.slot);
                }
            }
            default -> throw new IllegalArgumentException("unknown command");
        }
    }

    /** A strategy that takes the oldest target can pick ahead: the successors that it has not seen would be the newest. */
    private long batchLimit() {
        if (batchSize > 0) {
            return batchSize;
        }
        return watchesCoverage || arrivals == null ? 1 : Math.max(1, Math.min(streak / PICKS_PER_STEP, MAX_BATCH));
    }

    private RemoteTarget next() {
        watchdog.enter(this, "next");
        SearchTarget picked = strategy.next();
        if (picked == null) {
            int size = strategy.size();
            if (size != 0) {
                throw watchdog.brokeContract("returned null, though its size is " + size);
            }
            watchdog.leave();
            return null;
        }
        if (!(picked instanceof RemoteTarget target) || target.owner != this) {
            throw watchdog.brokeContract("returned a foreign target, which Clew did not add to it: a " + picked.getClass().getName());
        }
        if (target.taken || target.serial <= dropped) {
            throw watchdog.brokeContract("returned a target that is no longer pending: " + target + "; next, remove and reset must forget theirs");
        }
        if (arrivals != null && arrivals.peek() != target) {
            arrivals = null;
        } else if (pending > 1) {
            streak++;
        }
        take(target);
        watchdog.leave();
        return target;
    }

    private void arrive(RemoteTarget target) {
        pending++;
        newest = target.serial;
        if (arrivals != null) {
            arrivals.add(target);
        }
    }

    private void take(RemoteTarget target) {
        target.taken = true;
        pending--;
        picks++;
        while (arrivals != null && !arrivals.isEmpty() && arrivals.peek().taken) {
            arrivals.remove();
        }
    }
}
