package dev.arrowsmith.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayBuffers;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TextScan;
import dev.arrowsmith.internal.schema.Utf8;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Rows of text as offsets, bytes and a bitmap: a column's own, or a producer's. Callers check the row, and this checks
 * what it finds there.
 */
final class Strings implements FaultLocator {
    static final String FREED = "Another thread closed or changed the column during this call";

    /** Words the errors of rows that belong to no named column. */
    static final FaultLocator UNNAMED = (code, row, problem) -> Failures.at(code, "", row, problem);

    final MemorySegment offsets;
    final MemorySegment data;
    final @Nullable MemorySegment validity;
    /** The bit of row 0. */
    final long firstBit;

    /** Null for a column's own rows, which are known to be sound, and which any thread may read. */
    private final @Nullable FaultLocator producer;

    private final boolean narrow;

    long size;
    long nullCount;

    Strings(
            MemorySegment offsets,
            int offsetWidth,
            MemorySegment data,
            @Nullable MemorySegment validity,
            long firstBit,
            @Nullable FaultLocator producer) {
        this.offsets = offsets;
        this.narrow = offsetWidth == Integer.BYTES;
        this.data = data;
        this.validity = validity;
        this.firstBit = firstBit;
        this.producer = producer;
    }

    /** Returns whether an array can be read in place. */
    static boolean isPlain(ArrayNode node) {
        return node.type().family() == Family.TEXT && node.type().layout() == Layout.VARIABLE;
    }

    static Strings of(ArrayNode node) {
        ArrayBuffers buffers = node.buffers();
        int width = node.type().width();
        MemorySegment offsets = buffers.values().asSlice(node.offset() * width);
        Strings strings = new Strings(offsets, width, buffers.data(), buffers.validity(), node.offset(), node);
        strings.size = node.length();
        strings.nullCount = node.nullCount();
        return strings;
    }

    boolean isForeign() {
        return producer != null;
    }

    @Override
    public ArrowException error(Code code, long row, String problem) {
        return (producer != null ? producer : UNNAMED).error(code, row, problem);
    }

    long byteSize() {
        return size == 0 ? 0 : start(size) - start(0);
    }

    boolean isNull(long row) {
        try {
            return validity != null && !Bits.get(validity, firstBit + row);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    long countNulls(long from, long to) {
        return validity == null ? 0 : to - from - Bits.count(validity, firstBit + from, to - from);
    }

    /** Returns where a row starts, which is where the one before it ends. Only {@link #end} checks it. */
    long start(long row) {
        try {
            return narrow
                    ? offsets.get(JAVA_INT_UNALIGNED, row * Integer.BYTES)
                    : offsets.get(JAVA_LONG_UNALIGNED, row * Long.BYTES);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    /**
     * Reads the {@link #start} of some rows and of the one after them, and returns whether all lie in order within the
     * buffer, as a column's own always do. If not, {@link #end} tells which is wrong, if any.
     */
    boolean readSoundStarts(long first, long[] target, int rows) {
        readStarts(first, target, rows + 1);
        if (!isForeign()) {
            return true;
        }
        long signs = target[rows] | (data.byteSize() - target[rows]);
        for (int i = 0; i < rows; i++) {
            signs |= target[i] | (target[i + 1] - target[i]);
        }
        return signs >= 0;
    }

    private void readStarts(long first, long[] target, int count) {
        if (narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = start(first + i);
            }
            return;
        }
        try {
            MemorySegment.copy(offsets, JAVA_LONG_UNALIGNED, first * Long.BYTES, target, 0, count);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    /** Returns where the row that begins at {@code start} ends, after checking that its bytes exist. */
    long end(long row, long start) {
        long end = start(row + 1);
        // One branch for 0 <= start <= end <= size.
        if ((start | end | (end - start) | (data.byteSize() - end)) < 0) {
            requireEmpty(row, start, end);
        }
        return end;
    }

    /** Refuses a range outside the buffer unless it is empty, as empty strings need no buffer. */
    private void requireEmpty(long row, long start, long end) {
        if (start != end || start < 0 || end > Allocator.MAX_BYTES) {
            throw error(
                    Code.OFFSET,
                    row,
                    "found the range " + start + " to " + end + ", but expected one within 0 to " + data.byteSize());
        }
    }

    /** Returns the bytes that a row spans. A producer's null may span some. */
    long length(long row) {
        long start = start(row);
        return end(row, start) - start;
    }

    byte byteAt(long position) {
        try {
            return data.get(JAVA_BYTE, position);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    /** Returns the eight bytes from a position on, with zeros for any beyond the buffer. */
    long word(long position) {
        return position <= data.byteSize() - Long.BYTES ? wholeWord(position) : lastWord(position);
    }

    /** Returns eight bytes that all lie within the buffer. */
    long wholeWord(long position) {
        try {
            return data.get(JAVA_LONG_UNALIGNED, position);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    private long lastWord(long position) {
        long word = 0;
        for (long at = data.byteSize() - 1; at >= position; at--) {
            word = word << Byte.SIZE | (byteAt(at) & 0xFF);
        }
        return word;
    }

    void copy(long position, byte[] target, int targetOffset, int length) {
        try {
            MemorySegment.copy(data, JAVA_BYTE, length == 0 ? 0 : position, target, targetOffset, length);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    /** Returns the length of a row that is to be copied to the heap. */
    int heapLength(long row) {
        return Limits.requireLength(this, row, length(row));
    }

    String text(long row) {
        byte[] bytes = new byte[heapLength(row)];
        copy(start(row), bytes, 0, bytes.length);
        return Utf8.decode(bytes, this, row);
    }

    /** Checks every offset, the null count and all text of a column's own rows. */
    void validate() {
        for (long row = 0; row < size; row++) {
            if (length(row) > 0 && isNull(row)) {
                throw error(Code.OFFSET, row, "found a null that spans bytes");
            }
        }
        try {
            Validator.requireNullCount(this, nullCount, countNulls(0, size));
            requireText(0, this);
        } catch (IllegalStateException e) {
            throw freed(e);
        }
    }

    /** Refuses the earliest row from {@code first} on that is not UTF-8. */
    void requireText(long first, FaultLocator blame) {
        if (!TextScan.coversRows(data, this::start, first, size)) {
            TextScan scan = new TextScan();
            for (long row = first; row < size; row++) {
                if (!scan.isText(data.asSlice(start(row), length(row)))) {
                    throw blame.error(Code.VALUE, row, Utf8.MALFORMED);
                }
            }
        }
    }

    static ArrowException freed(IllegalStateException cause) {
        return new ArrowException(Code.STATE, FREED, cause);
    }
}
