package clew.worker;

import java.nio.charset.StandardCharsets;

/** Reads and writes the numbers and names of package foreign's format. */
final class Cursor {
    private final byte[] data;
    private int position;

    Cursor(byte[] data) {
        this.data = data;
    }

    long number() {
        long zigzag = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = data[position++];
            zigzag |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return zigzag >>> 1 ^ -(zigzag & 1);
            }
        }
    }

    int count() {
        return (int) number();
    }

    String name() {
        int length = count();
        position += length;
        return new String(data, position - length, length, StandardCharsets.UTF_8);
    }

    long[] cells() {
        long[] cells = new long[count()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = number();
        }
        return cells;
    }

    static Wire put(Wire out, long number) {
        long zigzag = number << 1 ^ number >> 63;
        for (; zigzag >>> 7 != 0; zigzag >>>= 7) {
            out.putByte((int) zigzag | 0x80);
        }
        return out.putByte((int) zigzag);
    }

    static Wire put(Wire out, String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        put(out, bytes.length);
        for (byte b : bytes) {
            out.putByte(b);
        }
        return out;
    }
}
