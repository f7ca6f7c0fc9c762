package clew.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Builds one frame of the protocol that wire.go describes, and reads the parts of one. */
final class Wire {
    private ByteBuffer buffer = ByteBuffer.allocate(256).putInt(0);

    static String text(ByteBuffer in) {
        char[] chars = new char[in.getInt()];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = in.getChar();
        }
        return new String(chars);
    }

    static List<String> texts(ByteBuffer in) {
        List<String> texts = new ArrayList<>();
        for (int count = in.getInt(); count > 0; count--) {
            texts.add(text(in));
        }
        return texts;
    }

    static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    Wire putByte(int value) {
        room(1).put((byte) value);
        return this;
    }

    Wire putInt(int value) {
        room(4).putInt(value);
        return this;
    }

    Wire putLong(long value) {
        room(8).putLong(value);
        return this;
    }

    Wire putText(String text) {
        room(4 + 2 * text.length()).putInt(text.length());
        for (int i = 0; i < text.length(); i++) {
            buffer.putChar(text.charAt(i));
        }
        return this;
    }

    Wire putTexts(Collection<String> texts) {
        putInt(texts.size());
        for (String text : texts) {
            putText(text);
        }
        return this;
    }

    Wire put(Wire part) {
        int size = part.buffer.position() - 4;
        room(size).put(part.buffer.array(), 4, size);
        return this;
    }

    boolean sameAs(Wire other) {
        return buffer.duplicate().flip().equals(other.buffer.duplicate().flip());
    }

    void send(OutputStream out) throws IOException {
        buffer.putInt(0, buffer.position() - 4);
        out.write(buffer.array(), 0, buffer.position());
    }

    private ByteBuffer room(int size) {
        if (buffer.remaining() < size) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + size).put(buffer.flip());
        }
        return buffer;
    }
}
