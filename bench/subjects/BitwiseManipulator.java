package subjects;

/** Shifts, masks and bit fields. */
public class BitwiseManipulator {
    public static int longestRunOfOnes(int word) {
        int length = 0;
        while (word != 0) {
            word &= word << 1;
            length++;
        }
        return length;
    }

    public static int setField(int word, int offset, int width, int value) {
        if (offset < 0 || width < 1 || width > 32 - offset) {
            throw new IllegalArgumentException("field outside the word");
        }
        int mask = width == 32 ? -1 : (1 << width) - 1;
        if ((value & ~mask) != 0) {
            throw new IllegalArgumentException("value too wide");
        }
        return word & ~(mask << offset) | value << offset;
    }

    public static String pattern(int word) {
        if (word == 0 || word == -1) {
            return "uniform";
        }
        if ((word ^ word >>> 1) == Integer.MAX_VALUE) {
            return "alternating";
        }
        if (Integer.reverse(word) == word) {
            return "mirrored";
        }
        if (Integer.rotateLeft(word, 8) == word) {
            return "repeated byte";
        }
        return longestRunOfOnes(word) == 19 ? "long run" : "plain";
    }

    /** Unpacks a tag, a payload and a check byte that is the exclusive or of the other seven. */
    public static long unpack(long packet) {
        if (packet >>> 52 != 0xA5C) {
            return -1;
        }
        byte check = 0;
        for (int shift = 8; shift < 64; shift += 8) {
            check ^= (byte) (packet >> shift);
        }
        if (check != (byte) packet) {
            return -2;
        }
        return packet << 12 >>> 20;
    }

    /** Decodes a two-byte UTF-8 sequence. */
    public static char decode(byte lead, byte trail) {
        if ((lead & 0xE0) != 0xC0 || (trail & 0xC0) != 0x80) {
            return '?';
        }
        char decoded = (char) ((lead & 0x1F) << 6 | trail & 0x3F);
        return decoded < 0x80 ? '!' : decoded;
    }

    public static boolean differInOneBit(short first, short second) {
        int difference = (first ^ second) & 0xFFFF;
        return difference != 0 && (difference & difference - 1) == 0;
    }
}
