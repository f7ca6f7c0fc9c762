package clew.wire;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A JVM's connection to Clew. The Go package wire describes its frames and the values in them. */
public final class Wire {
    /** The field of FileDescriptor that holds the operating system's number for a pipe. */
    public static final String PIPE_FIELD = File.separatorChar == '/' ? "fd" : "handle";

    private static final int HEADER_SIZE = Integer.BYTES;

    private final DataInputStream in;
    private final FileOutputStream out;

    /** Opens the two inherited pipes whose numbers end the program's arguments. The field is PIPE_FIELD, made accessible. */
    public Wire(String[] args, Field pipeField) throws IllegalAccessException {
        in = new DataInputStream(new BufferedInputStream(new FileInputStream(pipe(args[args.length - 2], pipeField)), 1 << 16));
        out = new FileOutputStream(pipe(args[args.length - 1], pipeField));
    }

    private static FileDescriptor pipe(String number, Field pipeField) throws IllegalAccessException {
        FileDescriptor pipe = new FileDescriptor();
        pipeField.set(pipe, Integer.valueOf(number));
        return pipe;
    }

    /** Waits for the next frame, and throws if Clew is gone. */
    public Reader receive() throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return new Reader(frame);
    }

    /** Sends a frame from any thread, and returns false if Clew is gone. */
    public synchronized boolean send(Writer frame) {
        ByteBuffer.wrap(frame.data).putInt(frame.size - HEADER_SIZE);
        try {
            out.write(frame.data, 0, frame.size);
            return true;
        } catch (IOException clewIsGone) {
            return false;
        }
    }

    /** Starts a frame, or a part of one, whose first value is a kind from Protocol. */
    public static Writer tagged(int kind) {
        return new Writer().putInt(kind);
    }

    /** Takes the values out of a frame. */
    public static final class Reader {
        private final byte[] data;
        private int position;

        public Reader(byte[] data) {
            this.data = data;
        }

        public boolean hasMore() {
            return position < data.length;
        }

        public long getLong() {
            long zigzag = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = data[position++];
                zigzag |= (next & 0x7fL) << shift;
                if (next >= 0) {
                    return zigzag >>> 1 ^ -(zigzag & 1);
                }
            }
        }

        public int getInt() {
            return (int) getLong();
        }

        /** Returns what getInt will. */
        public int peekInt() {
            int start = position;
            int next = getInt();
            position = start;
            return next;
        }

        public boolean getBoolean() {
            return getLong() != 0;
        }

        public double getDouble() {
            return Double.longBitsToDouble(getLong());
        }

        public byte[] getBytes() {
            int size = getInt();
            position += size;
            return Arrays.copyOfRange(data, position - size, position);
        }

        public String getText() {
            return new String(getBytes(), StandardCharsets.UTF_8);
        }

        public List<String> getTexts() {
            List<String> texts = new ArrayList<>();
            for (int count = getInt(); count > 0; count--) {
                texts.add(getText());
            }
            return texts;
        }

        /** Reads a string that was sent exactly, as a list of its UTF-16 units. */
        public String getChars() {
            char[] chars = new char[getInt()];
            for (int i = 0; i < chars.length; i++) {
                chars[i] = (char) getLong();
            }
            return new String(chars);
        }

        public int[] getInts() {
            int[] numbers = new int[getInt()];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = getInt();
            }
            return numbers;
        }

        public long[] getLongs() {
            long[] numbers = new long[getInt()];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = getLong();
            }
            return numbers;
        }
    }

    /** Builds a frame, or a part of one. */
    public static final class Writer {
        private static final int MAX_NUMBER_SIZE = 10;

        private byte[] data = new byte[64];
        private int size = HEADER_SIZE;

        public Writer() {}

        public Writer putLong(long number) {
            reserve(MAX_NUMBER_SIZE);
            long zigzag = number << 1 ^ number >> 63;
            for (; zigzag >>> 7 != 0; zigzag >>>= 7) {
                data[size++] = (byte) (zigzag | 0x80);
            }
            data[size++] = (byte) zigzag;
            return this;
        }

        public Writer putInt(int number) {
            return putLong(number);
        }

        public Writer putBoolean(boolean truth) {
            return putLong(truth ? 1 : 0);
        }

        public Writer putDouble(double number) {
            return putLong(Double.doubleToRawLongBits(number));
        }

        /** UTF-8 cannot hold a lone surrogate. It becomes U+FFFD, which no reader mistakes for a real question mark. */
        public Writer putText(String text) {
            char[] chars = text.toCharArray();
            for (int i = 0; i < chars.length; i++) {
                if (Character.isSurrogate(chars[i])) {
                    if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                        i++;
                    } else {
                        chars[i] = '\ufffd';
                    }
                }
            }
            byte[] bytes = new String(chars).getBytes(StandardCharsets.UTF_8);
            return putInt(bytes.length).append(bytes, 0, bytes.length);
        }

        public Writer putTexts(List<String> texts) {
            putInt(texts.size());
            for (String text : texts) {
                putText(text);
            }
            return this;
        }

        /** Writes a string exactly, as a list of its UTF-16 units. */
        public Writer putChars(String text) {
            putInt(text.length());
            for (int i = 0; i < text.length(); i++) {
                putInt(text.charAt(i));
            }
            return this;
        }

        /** Appends the values of another writer. */
        public Writer put(Writer part) {
            return append(part.data, HEADER_SIZE, part.size - HEADER_SIZE);
        }

        public boolean sameAs(Writer other) {
            return Arrays.equals(data, HEADER_SIZE, size, other.data, HEADER_SIZE, other.size);
        }

        private Writer append(byte[] bytes, int offset, int length) {
            reserve(length);
            System.arraycopy(bytes, offset, data, size, length);
            size += length;
            return this;
        }

        private void reserve(int more) {
            if (data.length - size < more) {
                data = Arrays.copyOf(data, 2 * data.length + more);
            }
        }
    }
}
