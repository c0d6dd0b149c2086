package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.node.ArrayNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Reads a view's rows one by one. While they are asked for in order, it reads ever larger blocks, and hands each of their
 * records out once.
 *
 * @param <T> the record
 */
public final class ReadAhead<T> {
    private final Supplier<RowReader<T>> newReader;
    private final Pool<RowReader<T>> readers = new Pool<>();
    private final ArrayNode batch;

    /** Only this thread reads ahead, so a shared view needs no lock. */
    private final Thread thread = Thread.currentThread();

    private List<T> block = List.of();
    private int position;
    private long nextRow = -1;

    /** Reads a batch with readers that it gets as it needs them, and keeps. */
    public ReadAhead(Supplier<RowReader<T>> newReader, ArrayNode batch) {
        this.newReader = newReader;
        this.batch = batch;
    }

    public T row(long index) {
        if (Thread.currentThread() != thread) {
            return read(index, 1).getFirst();
        }
        if (index != nextRow || position == block.size()) {
            int wanted = index == nextRow ? Math.clamp(2L * block.size(), 1, Selection.BLOCK) : 1;
            block = read(index, (int) Math.min(wanted, batch.length() - index));
            position = 0;
        }
        nextRow = index + 1;
        return block.get(position++);
    }

    private List<T> read(long first, int wanted) {
        RowReader<T> reader = Objects.requireNonNullElseGet(readers.take(), newReader);
        List<T> rows = new ArrayList<>(wanted);
        try {
            reader.readSome(batch, first, wanted, rows);
        } catch (RuntimeException fault) {
            // A fault in a later row is raised when that row is asked for.
            if (rows.isEmpty()) {
                throw fault;
            }
        } finally {
            readers.give(reader);
        }
        return rows;
    }
}
