package clew.search;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** One frame for Clew, in the protocol that wire.go describes. */
final class Message {
    enum Kind { DONE, FAILED, ALIVE, OPTION, DETAIL, CONSTRAINT, WEIGH, RESET }

    private final Host host;
    private ByteBuffer buffer = ByteBuffer.allocate(64).putInt(0);

    Message(Host host, Kind kind) {
        this.host = host;
        putInt(kind.ordinal());
    }

    static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static int[] ints(ByteBuffer in) {
        int[] values = new int[in.getInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.getInt();
        }
        return values;
    }

    Message putInt(int value) {
        reserve(Integer.BYTES).putInt(value);
        return this;
    }

    Message putLong(long value) {
        reserve(Long.BYTES).putLong(value);
        return this;
    }

    Message putDouble(double value) {
        return putLong(Double.doubleToRawLongBits(value));
    }

    Message putText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        reserve(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
        return this;
    }

    /** Sends a question, and returns the answer. */
    ByteBuffer ask() {
        return host.ask(this);
    }

    /** The frame, from the start of the buffer to its position. */
    ByteBuffer frame() {
        return buffer.putInt(0, buffer.position() - Integer.BYTES);
    }

    private ByteBuffer reserve(int size) {
        if (buffer.remaining() < size) {
            buffer = ByteBuffer.allocate(2 * (buffer.position() + size)).put(buffer.flip());
        }
        return buffer;
    }
}
