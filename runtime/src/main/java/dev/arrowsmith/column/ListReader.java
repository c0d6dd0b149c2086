package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.ListMatch;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.spi.Column;
import java.util.Objects;

/** Reads a column of lists or maps. The elements of a map are structs of a key and a value. */
public final class ListReader extends TypedReader {
    /** The elements are loaded so many at a time, so that a long list takes no more room than a short one. */
    private static final int WINDOW = 1024;

    private final Spans spans;
    private final ColumnReader elements;
    private long windowStart;
    private int windowSize;

    // The row that was last asked for, the index of its first element, and how many from there on the window holds.
    private int row;
    private int first;
    private int loaded;

    ListReader(ColumnReader column) {
        this(column, ListMatch.of(column.match));
    }

    private ListReader(ColumnReader column, ListMatch lists) {
        super(column, lists.mismatch());
        this.spans = new Spans(column, lists);
        this.elements = column.child(lists.elements());
    }

    /** Returns the column of the elements, whose readers take the indices that {@link #element} returns. */
    public ColumnReader elements() {
        return elements;
    }

    /**
     * Returns the number of a row's elements.
     *
     * @throws ArrowException {@code NULL} if it is null
     */
    public int size(int i) {
        requirePresent(i);
        int size = spans.size(i);
        long start = spans.bounds[i] - windowStart;
        row = i;
        first = (int) start;
        loaded = start >= 0 && start + size <= windowSize ? size : 0;
        return size;
    }

    /** Returns the index at which to read element {@code k} of a row. It holds until the next call. */
    public int element(int i, int k) {
        return i == row && Integer.compareUnsigned(k, loaded) < 0 ? first + k : find(i, k);
    }

    private int find(int i, int k) {
        Objects.checkIndex(k, spans.size(Objects.checkIndex(i, rows.count())));
        long at = spans.bounds[i] + k - windowStart;
        return at >= 0 && at < windowSize ? (int) at : moveWindow(i, k);
    }

    /**
     * Checks that a set or map that was filled from a row has lost none of its elements.
     *
     * @throws ArrowException {@code VALUE} if its size is another
     */
    public void requireDistinct(int i, int distinct) {
        if (distinct != size(i)) {
            throw column.error(
                    Code.VALUE, i, "found a duplicate, which a Set or the keys of a Map cannot hold. Use a List");
        }
    }

    private int moveWindow(int i, int k) {
        windowSize = loaded = 0;
        windowStart = spans.bounds[i] + k;
        ArrayNode child = elements.match.nodeIn(rows.node());
        int wanted = (int) Math.min(WINDOW, spans.bounds[rows.count()] - windowStart);
        windowSize = elements.loadSome(wanted, count -> spans.choose(elements.rows, child, i, k, count));
        return 0;
    }

    @Override
    void stage() {
        if (column.match.declared().role() == Column.Role.WHOLE) {
            Expansion.of(elements.use).requireRowsFit(rows.node(), column.isMissing());
        }
        forgetRows();
        spans.load(rows);
    }

    @Override
    void forgetRows() {
        super.forgetRows();
        windowSize = loaded = 0;
        elements.forgetRows();
    }

    @Override
    void unload() {
        elements.unload();
    }

    @Override
    void requireMatching() {
        super.requireMatching();
        elements.requireMatching();
    }
}
