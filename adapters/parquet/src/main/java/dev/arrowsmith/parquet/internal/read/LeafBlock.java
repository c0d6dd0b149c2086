package dev.arrowsmith.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.parquet.internal.format.DataPage;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import dev.hardwood.schema.ColumnSchema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One batch of one column chunk, on the heap: the levels of every entry, and a value for each entry that is a row of the
 * leaf's array. A null has zero, or no bytes. Its arrays are used again for the next batch.
 */
final class LeafBlock implements FaultLocator {
    final StoredColumn column;
    final ColumnSchema schema;

    int entries;
    int[] definitions = {};
    int[] repetitions = {};

    /** Whether every entry is a row with a value. The levels are not filled in then. */
    boolean dense;

    int count;
    /** A primitive array, or the byte strings end to end. */
    Object values;

    int[] offsets = {0};

    private int capacity;
    private long firstRow;

    LeafBlock(StoredColumn column) {
        this.column = column;
        this.schema = requireNonNull(column.leaf()).schema();
        this.values = newValues(0);
    }

    void clear(long newFirstRow) {
        firstRow = newFirstRow;
        entries = 0;
        count = 0;
        dense = schema.maxRepetitionLevel() == 0;
    }

    void append(DataPage page, int from, int to) {
        appendLevels(page, from, to);
        int[] levels = page.definitions();
        int least = column.slots().definition();
        if (levels == null || least == 0) {
            appendValues(page, from, to);
            return;
        }
        // An empty or null list has an entry, but no element.
        for (int start = from, end = from; start < to; start = ++end) {
            while (end < to && levels[end] >= least) {
                end++;
            }
            appendValues(page, start, end);
        }
    }

    private void appendLevels(DataPage page, int from, int to) {
        int total = entries + to - from;
        if (!dense || page.definitions() != null) {
            if (definitions.length < total) {
                definitions = Arrays.copyOf(definitions, Math.max(total, 2 * definitions.length));
                repetitions = Arrays.copyOf(repetitions, definitions.length);
            }
            if (dense) {
                Arrays.fill(definitions, 0, entries, schema.maxDefinitionLevel());
                dense = false;
            }
            copyLevels(page.definitions(), from, definitions, total, schema.maxDefinitionLevel());
            copyLevels(page.repetitions(), from, repetitions, total, 0);
        }
        entries = total;
    }

    private void copyLevels(int @Nullable [] source, int from, int[] target, int end, int implied) {
        if (source == null) {
            Arrays.fill(target, entries, end, implied);
        } else {
            System.arraycopy(source, from, target, entries, end - entries);
        }
    }

    private void appendValues(DataPage page, int from, int to) {
        int total = count + to - from;
        if (page.holdsBytes()) {
            appendBytes(page, from, to);
        } else {
            reserve(count, total);
            System.arraycopy(page.values(), from, values, count, to - from);
        }
        count = total;
    }

    private void appendBytes(DataPage page, int from, int to) {
        if (offsets.length <= count + to - from) {
            offsets = Arrays.copyOf(offsets, Math.max(count + to - from + 1, 2 * offsets.length));
        }
        int shift = count - from;
        for (int entry = from; entry < to; entry++) {
            offsets[shift + entry + 1] = offsets[shift + entry] + page.bytesAt(entry);
        }
        reserve(offsets[count], offsets[shift + to]);
        byte[] bytes = (byte[]) values;
        for (int entry = from; entry < to; entry++) {
            int at = offsets[shift + entry];
            int length = offsets[shift + entry + 1] - at;
            if (length > 0 && page.values() instanceof DataPage.Coded coded) {
                System.arraycopy(coded.bytes(), coded.offsets()[coded.indices()[entry]], bytes, at, length);
            } else if (length > 0) {
                System.arraycopy(((byte[][]) page.values())[entry], 0, bytes, at, length);
            }
        }
    }

    private void reserve(int used, int needed) {
        if (needed > capacity) {
            capacity = Math.clamp(2L * capacity, needed, Limits.JAVA_LENGTH);
            Object larger = newValues(capacity);
            System.arraycopy(values, 0, larger, 0, used);
            values = larger;
        }
    }

    private Object newValues(int length) {
        return switch (schema.type()) {
            case BOOLEAN -> new boolean[length];
            case INT32 -> new int[length];
            case INT64 -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> new byte[length];
        };
    }

    /** Returns an error that names the file's row that holds a value. */
    @Override
    public ArrowException error(Code code, long value, String problem) {
        long row = dense ? value : -1;
        for (int entry = 0, seen = 0; !dense && entry < entries && seen <= value; entry++) {
            row += repetitions[entry] == 0 ? 1 : 0;
            seen += definitions[entry] >= column.slots().definition() ? 1 : 0;
        }
        return column.error(code, value < 0 ? value : firstRow + row, problem);
    }
}
