package dev.arrowsmith.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Gathers short strings, so that one call of the JDK's encoder converts them all. */
public final class TextStage {
    public static final int MAX_BYTES_PER_CHAR = 3;

    private final char[] chars;

    /** It copies Latin-1 as bytes, which takes no branch on the length where the processor has masked moves. */
    private final StringBuilder text;

    private byte[] bytes = {};
    private int byteLength;
    /** Where each character's bytes start. ASCII needs none. */
    private int[] starts = {};

    /** Creates an empty stage for this many characters. */
    public TextStage(int capacity) {
        this.chars = new char[capacity];
        this.text = new StringBuilder(capacity);
    }

    public int capacity() {
        return chars.length;
    }

    /** Returns the number of characters gathered. */
    public int length() {
        return text.length();
    }

    public boolean fits(String more) {
        return more.length() <= chars.length - text.length();
    }

    public void add(String more) {
        text.append(more);
    }

    public String substring(int start, int end) {
        return text.substring(start, end);
    }

    public void truncate(int length) {
        text.setLength(length);
    }

    /**
     * Encodes the characters, and returns false if a string has a lone surrogate.
     *
     * @param ends from {@code from} to {@code to}, where each string ends, at a byte a character after {@code start}
     */
    public boolean encode(long[] ends, int from, int to, long start) {
        int length = text.length();
        text.getChars(0, length, chars, 0);
        if (bytes.length < MAX_BYTES_PER_CHAR * length) {
            bytes = new byte[MAX_BYTES_PER_CHAR * (bytes.length == 0 ? length : chars.length)];
        }
        ByteBuffer out = ByteBuffer.wrap(bytes);
        boolean encoded = UTF_8.newEncoder()
                .encode(CharBuffer.wrap(chars, 0, length), out, true)
                .isUnderflow();
        byteLength = out.position();
        return encoded && (isAscii() || !splitsAPair(ends, from, to, start));
    }

    /** Returns whether two strings that meet each have a lone surrogate, which the encoder took for a pair. */
    private boolean splitsAPair(long[] ends, int from, int to, long start) {
        boolean splits = false;
        for (int i = from, length = text.length(); i < to; i++) {
            int end = (int) (ends[i] - start);
            splits |= end < length && Character.isLowSurrogate(chars[end]);
        }
        return splits;
    }

    /** Moves the ends that {@link #encode} was given to where the strings' bytes end. */
    public void correct(long[] ends, int from, int to, long start) {
        if (!isAscii()) {
            measure();
            for (int i = from; i < to; i++) {
                ends[i] = start + starts[(int) (ends[i] - start)];
            }
        }
    }

    /** The encoder does not say where each string ends, so this adds up the widths, with no branch. */
    private void measure() {
        if (starts.length == 0) {
            starts = new int[chars.length + 1];
        }
        for (int i = 0, end = 0, length = text.length(); i < length; i++) {
            end += Widths.BY_BLOCK[chars[i] >> Widths.BLOCK_BITS];
            starts[i + 1] = end;
        }
    }

    /** Returns the array whose first {@link #byteLength} bytes are the encoded text. */
    public byte[] bytes() {
        return bytes;
    }

    public int byteLength() {
        return byteLength;
    }

    private boolean isAscii() {
        return byteLength == text.length();
    }

    /** The bytes that a character takes. Each half of a surrogate pair counts two. */
    private static final class Widths {
        static final int BLOCK_BITS = 7;
        static final byte[] BY_BLOCK = new byte[(Character.MAX_VALUE + 1) >> BLOCK_BITS];

        static {
            for (int block = 0; block < BY_BLOCK.length; block++) {
                char first = (char) (block << BLOCK_BITS);
                BY_BLOCK[block] = (byte)
                        (Character.isSurrogate(first)
                                ? 2
                                : String.valueOf(first).getBytes(UTF_8).length);
            }
        }
    }
}
