package clew.search;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;

/**
 * An instance's "options" in --search-config. Only its constructor can read them. A value of the wrong type, a missing
 * required one, and a key that the constructor did not read each fail the run, with the place in the file.
 */
public final class SearchOptions {
    private enum Type { INT, LONG, DOUBLE, BOOLEAN, STRING, HEURISTICS }

    private final Instance owner;
    private final Random random;
    boolean closed;

    SearchOptions(Instance owner, long seed) {
        this.owner = owner;
        this.random = new Random(seed);
    }

    public int getInt(String key, int otherwise) {
        return (int) read(Type.INT, key, false).putLong(otherwise).ask().getLong();
    }

    public int getRequiredInt(String key) {
        return (int) read(Type.INT, key, true).putLong(0).ask().getLong();
    }

    public long getLong(String key, long otherwise) {
        return read(Type.LONG, key, false).putLong(otherwise).ask().getLong();
    }

    public long getRequiredLong(String key) {
        return read(Type.LONG, key, true).putLong(0).ask().getLong();
    }

    public double getDouble(String key, double otherwise) {
        return read(Type.DOUBLE, key, false).putDouble(otherwise).ask().getDouble();
    }

    public double getRequiredDouble(String key) {
        return read(Type.DOUBLE, key, true).putDouble(0).ask().getDouble();
    }

    public boolean getBoolean(String key, boolean otherwise) {
        return read(Type.BOOLEAN, key, false).putInt(otherwise ? 1 : 0).ask().getInt() != 0;
    }

    public boolean getRequiredBoolean(String key) {
        return read(Type.BOOLEAN, key, true).putInt(0).ask().getInt() != 0;
    }

    public String getString(String key, String otherwise) {
        ByteBuffer answer = read(Type.STRING, key, false).putText(otherwise == null ? "" : otherwise).ask();
        return answer.hasRemaining() ? Message.text(answer) : otherwise;
    }

    public String getRequiredString(String key) {
        return Message.text(read(Type.STRING, key, true).putText("").ask());
    }

    /** Makes the heuristics of a required list. The owner must pass its {@code reset} on to them. */
    public List<SearchHeuristic> getHeuristics(String key) {
        return RemoteHeuristic.list(owner, read(Type.HEURISTICS, key, true).ask());
    }

    /** Makes the heuristics of a list, or the uniform one if the key is absent. */
    public List<SearchHeuristic> getHeuristicsOrUniform(String key) {
        return RemoteHeuristic.list(owner, read(Type.HEURISTICS, key, false).ask());
    }

    /** The instance's own generator, which follows from --seed. It may be kept. */
    public Random getRandom() {
        return random;
    }

    private Message read(Type type, String key, boolean required) {
        if (closed) {
            throw new IllegalStateException("only the constructor can read options");
        }
        return owner.message(Message.Kind.OPTION).putInt(type.ordinal()).putText(key).putInt(required ? 1 : 0);
    }
}
