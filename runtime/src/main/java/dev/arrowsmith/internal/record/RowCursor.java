package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a block of rows after another for one thread, and stages each in the arrays of the one before. */
final class RowCursor<T> {
    /** A block's records take about this much heap at most, unless a single one is larger. */
    private static final int MAX_BLOCK_BYTES = 4 << 20;

    /** The rows of a block, up to the first that is at fault. */
    record Block<T>(List<T> rows, @Nullable RuntimeException fault) {}

    private final BatchReader<T> reader;

    /** Null while it is in use, since a constructor may call back. */
    private @Nullable Workspace idle;

    RowCursor(BatchReader<T> reader, boolean manyBlocks) {
        this.reader = reader;
        this.idle = new Workspace(manyBlocks);
    }

    BatchReader<T> reader() {
        return reader;
    }

    /** Does what {@link #read} does for as many of the rows as are worth holding at once. */
    Block<T> readBounded(ArrayNode batch, long firstRow, long from, int count) {
        int rows = reader.expansion().rowsWithin(batch, from, count, MAX_BLOCK_BYTES);
        return read(batch, firstRow, from, rows, /* checksHeap= */ true);
    }

    /** Reads rows of a batch whose own are numbered from {@code firstRow} in errors. */
    Block<T> read(ArrayNode batch, long firstRow, long from, int count, boolean checksHeap) {
        Workspace workspace = idle != null ? idle : new Workspace(false);
        idle = null;
        try {
            return new Block<>(decode(batch, from, count, workspace, checksHeap), null);
        } catch (RuntimeException fault) {
            // A block is read a column at a time, so another column may be at fault in an earlier row.
            List<T> rows = new ArrayList<>();
            long suspects = rowsBefore(fault, firstRow + from, count);
            try {
                while (rows.size() < suspects) {
                    rows.addAll(decode(batch, from + rows.size(), 1, workspace, checksHeap));
                }
            } catch (RuntimeException earlier) {
                return new Block<>(rows, earlier);
            }
            return new Block<>(rows, fault);
        } finally {
            idle = workspace;
        }
    }

    private List<T> decode(ArrayNode batch, long from, int count, Workspace workspace, boolean checksHeap) {
        if (checksHeap) {
            reader.expansion().check(batch, from, from + count);
        }
        workspace.recycle();
        return reader.decode(batch, Cells.range(from, count).in(workspace));
    }

    private static long rowsBefore(RuntimeException fault, long firstRow, int count) {
        ArrowException place = Failures.placeOf(fault);
        long row = place == null ? -1 : place.row().orElse(-1) - firstRow;
        return row >= 0 && row < count ? row : count == 1 ? 0 : count;
    }
}
