package dev.arrowsmith.column;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.node.ArrayNode;

/**
 * Reads a record batch a block of rows at a time: {@link #nextBlock()} loads one, and each column's reader then gives its
 * values by their index in it. It belongs to the thread that created it.
 */
public final class BatchReader implements AutoCloseable {
    private final ViewScope scope;
    private final ArrayNode batch;
    private final RootReader root;
    private final StructReader columns;
    private long next;

    private BatchReader(ViewScope scope, long firstRow) {
        Match match = Match.of(scope.field(), "");
        match.requireStruct("a BatchReader");
        this.scope = scope;
        this.batch = scope.root(scope.field(), firstRow);
        this.root = RootReader.ofBatch(match);
        this.columns = root.column().asStruct();
    }

    /**
     * Takes a batch over.
     *
     * @throws ArrowException {@code TYPE} if it is no struct
     */
    public static BatchReader of(ArrowData data) {
        return of(data, 0);
    }

    /** Takes over a batch that continues a stream: its errors count rows from {@code firstRow}. */
    public static BatchReader of(ArrowData data, long firstRow) {
        return ViewScope.open(data, /* shared= */ false, scope -> new BatchReader(scope, firstRow));
    }

    /** Returns the batch's schema. */
    public ArrowField field() {
        return scope.field();
    }

    /** Returns the number of rows in all blocks. */
    public long length() {
        return batch.length();
    }

    /** Returns a column by its name, which matches as on import. A column that is never asked for is never read. */
    public ColumnReader column(String name) {
        return scope.read(() -> columns.column(name));
    }

    /** Returns a column by its position. */
    public ColumnReader column(int index) {
        return scope.read(() -> columns.column(index));
    }

    /**
     * Loads the next rows, and returns their number, which is 0 at the end. A row that a reader refuses ends its block, and
     * the next call throws.
     */
    public int nextBlock() {
        return scope.read(() -> {
            if (next == batch.length()) {
                root.unload();
                return 0;
            }
            int count = root.load(batch, next, batch.length() - next);
            next += count;
            return count;
        });
    }

    /** Releases the batch, after which its readers have no rows. It is idempotent. */
    @Override
    public void close() {
        scope.close();
        root.unload();
    }
}
