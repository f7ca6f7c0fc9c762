package clew.search;

import clew.search.Protocol.Option;
import clew.search.Protocol.Question;
import clew.wire.Wire;
import java.util.List;
import java.util.Random;

/**
 * An instance's "options" in --search-config. Only its constructor can read them. A value of the wrong type, a missing
 * required one, and a key that the constructor did not read each fail the run, with the place in the file.
 */
public final class SearchOptions {
    private final Instance owner;
    private final Random random;
    boolean closed;

    SearchOptions(Instance owner, long seed) {
        this.owner = owner;
        this.random = new Random(seed);
    }

    public int getInt(String key, int otherwise) {
        return ask(question(Option.INT, key, false).putInt(otherwise)).getInt();
    }

    public int getRequiredInt(String key) {
        return ask(question(Option.INT, key, true).putInt(0)).getInt();
    }

    public long getLong(String key, long otherwise) {
        return ask(question(Option.LONG, key, false).putLong(otherwise)).getLong();
    }

    public long getRequiredLong(String key) {
        return ask(question(Option.LONG, key, true).putLong(0)).getLong();
    }

    public double getDouble(String key, double otherwise) {
        return ask(question(Option.DOUBLE, key, false).putDouble(otherwise)).getDouble();
    }

    public double getRequiredDouble(String key) {
        return ask(question(Option.DOUBLE, key, true).putDouble(0)).getDouble();
    }

    public boolean getBoolean(String key, boolean otherwise) {
        return ask(question(Option.BOOL, key, false).putBoolean(otherwise)).getBoolean();
    }

    public boolean getRequiredBoolean(String key) {
        return ask(question(Option.BOOL, key, true).putBoolean(false)).getBoolean();
    }

    public String getString(String key, String otherwise) {
        Wire.Reader answer = ask(question(Option.STRING, key, false).putText(otherwise == null ? "" : otherwise));
        return answer.hasMore() ? answer.getText() : otherwise;
    }

    public String getRequiredString(String key) {
        return ask(question(Option.STRING, key, true).putText("")).getText();
    }

    /** Makes the heuristics of a required list. The owner must pass its {@code reset} on to them. */
    public List<SearchHeuristic> getHeuristics(String key) {
        return RemoteHeuristic.list(owner, ask(question(Option.HEURISTICS, key, true)));
    }

    /** Makes the heuristics of a list, or the uniform one if the key is absent. */
    public List<SearchHeuristic> getHeuristicsOrUniform(String key) {
        return RemoteHeuristic.list(owner, ask(question(Option.HEURISTICS, key, false)));
    }

    /** The instance's own generator, which follows from --seed. It may be kept. */
    public Random getRandom() {
        return random;
    }

    private Wire.Reader ask(Wire.Writer question) {
        return owner.host.ask(question);
    }

    private Wire.Writer question(int type, String key, boolean required) {
        if (closed) {
            throw new IllegalStateException("only the constructor can read options");
        }
        return owner.question(Question.OPTION).putInt(type).putText(key).putBoolean(required);
    }
}
