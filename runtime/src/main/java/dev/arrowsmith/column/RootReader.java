package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.HeapUse;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.node.ArrayNode;

/**
 * Owns a tree of readers, and loads blocks into it for one thread at a time. Only the runtime can use it.
 *
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows @hidden on a class, which Error Prone does not know.
public final class RootReader {
    private final ColumnReader column;
    private final HeapUse use;

    private RootReader(Match match, boolean isBatch) {
        this.use = new HeapUse(match.encoded());
        this.column = new ColumnReader(match, use, isBatch);
    }

    /** Starts the readers of a record batch, which has no null rows. */
    public static RootReader ofBatch(Match match) {
        return new RootReader(match, true);
    }

    /** Starts the readers of any column. */
    public static RootReader ofColumn(Match match) {
        return new RootReader(match, false);
    }

    /** Returns the column of the rows. */
    public ColumnReader column() {
        return column;
    }

    /** Returns what the readers so far take on the heap. */
    public HeapUse heapUse() {
        return use;
    }

    /** Loads up to {@code wanted} rows and returns how many, which is at least one. It throws only for the first. */
    public int load(ArrayNode node, long first, long wanted) {
        return column.loadSome((int) Math.min(wanted, Selection.BLOCK), count -> column.rows.range(node, first, count));
    }

    /** Loads one row that is null. */
    public void loadNull(ArrayNode any) {
        column.rows.range(any, 0, 1);
        column.rows.hideAll();
        column.load();
    }

    /** Lets go of the producer's memory. */
    public void unload() {
        column.unload();
    }

    /** Refuses any column that could be read only while it has no values, for a producer whose types are no guesses. */
    public void requireMatching() {
        column.requireMatching();
    }
}
