package dev.arrowsmith.internal.record;

import dev.arrowsmith.internal.abi.StreamLock;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.internal.view.RowReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a stream a block of rows at a time, and releases it at its end, on any failure, or when closed. */
final class RowSpliterator<T> extends Spliterators.AbstractSpliterator<T> implements AutoCloseable {
    private static final int MAX_BLOCKS_PER_SPLIT = 64;

    private final StreamLock lock = new StreamLock(this);
    private final SplitBacklog backlog = new SplitBacklog();
    private final NativeStream stream;
    private final RecordType<T> type;
    private @Nullable RowReader<T> reader;

    private Iterator<T> block = Collections.emptyIterator();

    /** What the row after {@link #block} is at fault for. */
    private @Nullable RuntimeException fault;

    private @Nullable ImportedArray batch;
    private @Nullable ArrayNode node;
    private long nextRow;
    private long earlierRows;
    private int blocksPerSplit;
    private boolean ended;
    private boolean closed;

    RowSpliterator(NativeStream stream, RecordType<T> type) {
        super(Long.MAX_VALUE, ORDERED | NONNULL);
        this.stream = stream;
        this.type = type;
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        try {
            if (!block.hasNext() && !readBlock()) {
                return false;
            }
            action.accept(block.next());
            return true;
        } catch (Throwable e) {
            Failures.closeAfter(e, this);
            throw e;
        }
    }

    @Override
    public @Nullable Spliterator<T> trySplit() {
        if (!backlog.enter()) {
            return null;
        }
        // Parts grow, since a collector may copy its whole result for each.
        blocksPerSplit = Math.min(blocksPerSplit + 1, MAX_BLOCKS_PER_SPLIT);
        List<T> rows = new ArrayList<>();
        for (int i = 0; i < blocksPerSplit && tryAdvance(rows::add); i++) {
            block.forEachRemaining(rows::add);
        }
        return rows.isEmpty() ? null : new SplitRows<>(rows, backlog, this::abandon);
    }

    /** Ends quietly, so that the other threads of a parallel stream do not hide the failure behind errors of theirs. */
    private void abandon() {
        try (var _ = lock.hold()) {
            ended = true;
            close();
        }
    }

    /** Holds the lock while it reads, so that a close from another thread waits. */
    private boolean readBlock() {
        try (var _ = lock.hold()) {
            RuntimeException due = fault;
            if (due != null) {
                fault = null;
                throw due;
            }
            while (!ended && (node == null || nextRow == node.length())) {
                if (closed) {
                    throw Failures.closed("stream of records");
                }
                nextBatch();
            }
            if (batch == null || node == null || reader == null) {
                return false;
            }
            // A constructor that closes the stream must not free the block that is being read.
            ImportedArray reading = batch;
            int wanted = (int) Math.min(Selection.BLOCK, node.length() - nextRow);
            List<T> rows = new ArrayList<>(wanted);
            reading.retain();
            try (reading) {
                reader.readSome(node, nextRow, wanted, rows);
            } catch (RuntimeException e) {
                if (rows.isEmpty()) {
                    throw e;
                }
                fault = e;
            }
            block = rows.iterator();
            nextRow += rows.size();
            return true;
        }
    }

    private void nextBatch() {
        node = null;
        earlierRows += nextRow;
        nextRow = 0;
        batch = stream.lendNext();
        if (batch == null) {
            ended = true;
            close();
            if (reader != null) {
                type.giveBack(reader);
                reader = null;
            }
        } else {
            if (reader == null || !reader.match().encoded().equals(batch.field())) {
                reader = type.takeReader(batch.field());
            }
            node = batch.open(Memory.ALL, reader.match().encoded(), earlierRows);
        }
    }

    @Override
    public void close() {
        stream.cancel();
        try (var _ = lock.hold()) {
            closed = true;
            batch = null;
            node = null;
            stream.close();
        }
    }
}
