package dev.arrowsmith.column;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.row.RowValues;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a run-end encoded array, in which equal neighbours share a value. */
final class RunsBuilder extends ColumnBuilder {
    private static final Object BLANK = new Object();

    private static final long[] NO_STARTS = {};

    private final OpenRows ends;
    private final OpenRows values;
    private final long maxLength;

    /** The first row of each run. */
    private long[] starts = NO_STARTS;

    private int runs;

    /** What the latest run holds, or null if no row may join it. */
    private @Nullable Object key;

    RunsBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        Column endColumn = column.children().getFirst();
        this.ends = new OpenRows(rows.batch, endColumn, this);
        this.values = new OpenRows(rows.batch, column.children().getLast(), this);
        this.maxLength =
                IntegerRange.of(requireNonNull(endColumn.field().type().kind())).max();
    }

    @Override
    void setValue(int i, Object value) {
        add(i, RowValues.keyOf(value), value);
    }

    @Override
    boolean admitsNull() {
        return values.top.admitsNull();
    }

    @Override
    void hide(int i) {
        if (i != size) {
            throw setAlready(i);
        }
        add(i, BLANK, null);
    }

    private void add(int i, Object newKey, @Nullable Object value) {
        long row = rows.spilled + i;
        if (row >= maxLength) {
            throw overflow(i, "it has more rows than its run ends hold");
        }
        if (!newKey.equals(key)) {
            starts = runs < starts.length ? starts : Arrays.copyOf(starts, 2 * runs + 1);
            // An earlier value may have failed halfway.
            values.truncate(runs);
            if (value == null) {
                values.top.hide(values.next());
            } else {
                values.top.set(values.next(), value);
            }
            starts[runs++] = row;
            key = newKey;
        }
        size = i + 1;
    }

    @Override
    ArrowException errorIn(ColumnBuilder child, Code code, long row, String below, String problem) {
        return errorAt(code, rows.spilled + size, below, problem);
    }

    @Override
    void truncate(long length) {
        super.truncate(length);
        while (runs > 0 && starts[runs - 1] >= length) {
            runs--;
            key = null;
        }
    }

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        values.truncate(runs);
        for (int run = 1; run <= runs; run++) {
            ends.top.asLongs().set(ends.next(), run < runs ? starts[run] : length);
        }
        return ArraySpec.of(length, 0).withChildren(ends.finish(), values.finish());
    }

    @Override
    void digestValue(long row, Digest out) {
        int found = Arrays.binarySearch(starts, 0, runs, row);
        values.truncate(runs);
        values.spill();
        values.top.digest(found < 0 ? -found - 2 : found, out);
    }

    @Override
    void clear() {
        super.clear();
        starts = NO_STARTS;
        runs = 0;
        key = null;
    }
}
