package dev.arrowsmith.internal.record;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a view's rows one by one. While they are asked for in order, it reads ever larger blocks, and hands each of
 * their records out once.
 */
final class ReadAhead<T> {
    private final BatchReader<T> reader;
    private final ArrayNode batch;

    /** Only this thread reads ahead, so a shared view needs no lock. */
    private final Thread thread = Thread.currentThread();

    private @Nullable RowCursor<T> cursor;
    private List<T> block = List.of();
    private int position;
    private long nextRow = -1;

    ReadAhead(BatchReader<T> reader, ArrayNode batch) {
        this.reader = reader;
        this.batch = batch;
    }

    T row(long index) {
        if (Thread.currentThread() != thread) {
            reader.expansion().check(batch, index, index + 1);
            return reader.decode(batch, Cells.range(index, 1)).getFirst();
        }
        if (index != nextRow || position == block.size()) {
            refill(index);
        }
        nextRow = index + 1;
        return block.get(position++);
    }

    private void refill(long index) {
        if (cursor == null) {
            cursor = new RowCursor<>(reader, /* manyBlocks= */ true);
        }
        int wanted = index == nextRow ? Math.clamp(2L * block.size(), 1, Cells.BLOCK) : 1;
        RowCursor.Block<T> read = cursor.readBounded(batch, 0, index, (int) Math.min(wanted, batch.length() - index));
        // A fault in a later row is raised when that row is asked for.
        if (read.fault() != null && read.rows().isEmpty()) {
            throw read.fault();
        }
        block = read.rows();
        position = 0;
    }
}
