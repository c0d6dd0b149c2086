package dev.arrowsmith.internal.schema;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.function.LongUnaryOperator;

/**
 * Runs the JDK's decoder over whole buffers, with no string for each value. Within bytes that are UTF-8 as a whole, a
 * value is too if it cuts no character.
 */
public final class TextScan {
    private static final int CHUNK = 4096;
    private static final long NOT_TEXT = -1;

    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private CharBuffer chars = CharBuffer.allocate(0);

    /** Returns whether the rows of a range are all text, those that are null too. Their starts must ascend. */
    public static boolean coversRows(MemorySegment data, LongUnaryOperator start, long from, long to) {
        long first = from == to ? 0 : start.applyAsLong(from);
        long size = from == to ? 0 : start.applyAsLong(to) - first;
        MemorySegment text = data.asSlice(size == 0 ? 0 : first, size);
        long length = new TextScan().decodedLength(text);
        boolean whole = length != NOT_TEXT;
        for (long row = from + 1; whole && length < size && row < to; row++) {
            whole = isBoundary(text, start.applyAsLong(row) - first);
        }
        return whole;
    }

    public boolean isText(MemorySegment text) {
        return decodedLength(text) != NOT_TEXT;
    }

    public static boolean isBoundary(MemorySegment text, long position) {
        return position == text.byteSize() || (text.get(JAVA_BYTE, position) & 0xC0) != 0x80;
    }

    /** Works a chunk at a time, since the decoder is fast only between arrays. */
    private long decodedLength(MemorySegment text) {
        if (bytes.capacity() < Math.min(CHUNK, text.byteSize())) {
            bytes = ByteBuffer.allocate((int) Math.min(CHUNK, 2 * text.byteSize()));
            chars = CharBuffer.allocate(bytes.capacity());
        }
        decoder.reset();
        long length = 0;
        for (long done = 0; done < text.byteSize(); done += bytes.position()) {
            int count = (int) Math.min(bytes.capacity(), text.byteSize() - done);
            MemorySegment.copy(text, JAVA_BYTE, done, bytes.array(), 0, count);
            boolean last = done + count == text.byteSize();
            if (decoder.decode(bytes.clear().limit(count), chars.clear(), last).isError()) {
                return NOT_TEXT;
            }
            length += chars.position();
        }
        return length;
    }
}
