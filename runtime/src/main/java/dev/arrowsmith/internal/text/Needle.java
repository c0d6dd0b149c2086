package dev.arrowsmith.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn.Blanks;
import dev.arrowsmith.internal.schema.Utf8;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A text to search for, encoded once, and compared eight bytes at a time. */
final class Needle {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    /** A row of up to this many bytes is searched with no branch on its length, which would often be mispredicted. */
    private static final int WINDOW = 3 * Long.BYTES;

    final String text;
    final Blanks blanks;
    /** In bytes. */
    final int length;

    private final long[] words;
    /** The bytes of a word that the text fills. */
    private final long mask;
    /** The first word, and the one that ends with the text. In a short text they are the same. */
    private final long head;

    private final long tail;
    private final int tailOffset;
    /** Whether the text has one to eight bytes. */
    private final boolean isOneWord;
    /** The first byte and the last of the head, each repeated through a word, and how many bits apart they are. */
    private final long firstBytes;

    private final long laterBytes;
    private final int distance;
    /** Shifts left by 64 - distance when multiplied with. A real shift by 64 would be one by 0. */
    private final long carry;

    Needle(String text, Blanks blanks) {
        if (Utf8.indexOfLoneSurrogate(text) >= 0) {
            throw new ArrowException(Code.VALUE, "The text to search for: " + Utf8.loneSurrogateIn(text));
        }
        this.text = text;
        this.blanks = blanks;
        byte[] bytes = Trimming.without(text, blanks).getBytes(UTF_8);
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(bytes, Math.max(bytes.length, Long.BYTES)))
                .order(ByteOrder.LITTLE_ENDIAN);
        length = bytes.length;
        words = new long[length / Long.BYTES];
        padded.asLongBuffer().get(words);
        mask = length >= Long.BYTES ? -1 : (1L << (length * Byte.SIZE)) - 1;
        tailOffset = Math.max(0, length - Long.BYTES);
        head = padded.getLong(0);
        tail = padded.getLong(tailOffset);
        isOneWord = length > 0 && length <= Long.BYTES;
        distance = Math.clamp(length - 1L, 0, Long.BYTES - 1) * Byte.SIZE;
        carry = 2L << (Long.SIZE - 1 - distance);
        firstBytes = (head & 0xFF) * LOW_BITS;
        laterBytes = ((head >>> distance) & 0xFF) * LOW_BITS;
    }

    boolean equalsRow(Strings strings, long row) {
        long start = strings.start(row);
        long end = strings.end(row, start);
        if (blanks != Blanks.KEEP) {
            end = Trimming.endWithout(strings, start, end, blanks);
            start = Trimming.startWithout(strings, start, end, blanks);
        }
        return end - start == length && isAt(strings, start) && !strings.isNull(row);
    }

    /** Returns whether the text stands at a position, which has room for it. */
    boolean isAt(Strings strings, long position) {
        if (!isHead(strings.word(position)) || ((strings.word(position + tailOffset) ^ tail) & mask) != 0) {
            return false;
        }
        for (int i = 1; i < words.length; i++) {
            if (strings.word(position + (long) i * Long.BYTES) != words[i]) {
                return false;
            }
        }
        return true;
    }

    private boolean isHead(long word) {
        return ((word ^ head) & mask) == 0;
    }

    boolean startsRow(Strings strings, long row) {
        long start = strings.start(row);
        return strings.end(row, start) - start >= length && isAt(strings, start) && !strings.isNull(row);
    }

    boolean endsRow(Strings strings, long row) {
        long start = strings.start(row);
        long position = strings.end(row, start) - length;
        return position >= start && isAt(strings, position) && !strings.isNull(row);
    }

    /**
     * Returns whether a row contains the text. A short text in a short row takes no call, not even on a match, so the
     * JIT can move the checks on the buffers out of the caller's loop. That can halve the time of a scan.
     */
    boolean isInRow(Strings strings, long row) {
        long first = strings.start(row);
        long end = strings.end(row, first);
        // isNull tests the bitmap too, but only matches get there: too few for the JIT to learn that it needs no call.
        return strings.validity == null
                ? isInSpan(strings, first, end)
                : isInSpan(strings, first, end) && !strings.isNull(row);
    }

    private boolean isInSpan(Strings strings, long first, long end) {
        long last = end - length;
        long window = Math.min(first, strings.data.byteSize() - WINDOW);
        // One branch for: the buffer holds a window, and a window holds the row.
        boolean fitsWindow = (window | (WINDOW - (end - first))) >= 0;
        if (fitsWindow && isOneWord) {
            return isHeadInWindow(strings, window, first, last);
        }
        if (length == 0) {
            return true;
        }
        return (!fitsWindow || isHeadInWindow(strings, window, first, last)) && isWithin(strings, first, last);
    }

    /** Returns whether the head stands at a position from {@code first} to {@code last}, all in the window. */
    private boolean isHeadInWindow(Strings strings, long window, long first, long last) {
        long lastWord = window + WINDOW - Long.BYTES;
        long low = strings.wholeWord(window);
        long middle = strings.wholeWord(window + Long.BYTES);
        long high = strings.wholeWord(lastWord);
        long inLow = candidates(low, middle);
        long inMiddle = candidates(middle, high);
        long inHigh = candidates(high, 0);
        if (((inLow | inMiddle | inHigh) & HIGH_BITS) == 0) {
            return false;
        }
        // Bit w of byte b stands for byte b of word w.
        long bits = ((inLow & HIGH_BITS) >>> 7) | ((inMiddle & HIGH_BITS) >>> 6) | ((inHigh & HIGH_BITS) >>> 5);
        for (; bits != 0; bits &= bits - 1) {
            int bit = Long.numberOfTrailingZeros(bits);
            long position = window + (bit & 7L) * Long.BYTES + (bit >>> 3);
            long readable = Math.min(position, lastWord);
            long word = strings.wholeWord(readable) >>> ((position - readable) * Byte.SIZE);
            // One branch for first <= position <= last.
            if (isHead(word) && ((position - first) | (last - position)) >= 0) {
                return true;
            }
        }
        return false;
    }

    private boolean isWithin(Strings strings, long first, long last) {
        for (long word = first; word <= last; word += Long.BYTES) {
            long bits = candidates(strings.word(word), strings.word(word + Long.BYTES)) & HIGH_BITS;
            for (; bits != 0; bits &= bits - 1) {
                long position = word + Long.numberOfTrailingZeros(bits) / Byte.SIZE;
                if (position <= last && isAt(strings, position)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Sets at least the high bit of each byte where the first and the later byte match. Other bits mean nothing. */
    private long candidates(long word, long next) {
        long later = (word >>> distance) | (next * carry);
        long difference = (word ^ firstBytes) | (later ^ laterBytes);
        return (difference - LOW_BITS) & ~difference;
    }
}
