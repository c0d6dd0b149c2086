package dev.arrowsmith.internal.view;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ByteViews;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Decoder;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of an enum, which decodes each spelling once. Threads that race to remember one only repeat that.
 *
 * @param <T> the Java type of a value
 */
public final class EnumView<T> extends ObjectView<T> {
    private static final int BUCKETS = 256;
    private static final int MAX_SPELLINGS = 16 * BUCKETS;

    /** The value of the text that a row holds. */
    private record Spelling<T>(long row, T value, @Nullable Spelling<T> next) {}

    private final ViewRows present;
    private final ArrayNode texts;
    private final boolean views;
    /** Each row of a small dictionary has its own bucket, and needs no look at its text. */
    private final boolean byRow;

    private final @Nullable Spelling<T>[] buckets;
    private int spellings;
    private volatile @Nullable T empty;

    /** Views a column. */
    @SuppressWarnings("unchecked") // The array is this view's own.
    public EnumView(ViewedColumn column, Function<ColumnReader, Decoder<T>> decoders) {
        super(column, decoders);
        this.present = column.rows().present();
        this.texts = present.node();
        this.views = texts.type().layout() == Layout.VIEW;
        this.byRow = texts.length() <= BUCKETS || texts.type().family() != Family.TEXT;
        this.buckets = (Spelling<T>[]) new Spelling<?>[BUCKETS];
    }

    @Override
    public T get(long index) {
        long row = row(present, index);
        if (row == ViewRows.HIDDEN) {
            return column.match().declared().nulls() == Column.Nulls.EMPTY ? empty(index) : super.get(index);
        }
        try {
            int bucket = (int) (byRow ? row : hash(row)) & (BUCKETS - 1);
            for (Spelling<T> known = buckets[bucket]; known != null; known = known.next) {
                if (known.row == row || (!byRow && sameText(known.row, row))) {
                    return known.value;
                }
            }
            T value = super.get(index);
            if (spellings < MAX_SPELLINGS) {
                spellings++;
                buckets[bucket] = new Spelling<>(row, value, buckets[bucket]);
            }
            return value;
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    private T empty(long index) {
        T known = empty;
        if (known == null) {
            known = super.get(index);
            empty = known;
        }
        return known;
    }

    private int hash(long row) {
        MemorySegment bytes = holder(row);
        int hash = 0;
        for (long at = start(row), end = at + size(row); at < end; at++) {
            hash = 31 * hash + bytes.get(JAVA_BYTE, at);
        }
        return hash;
    }

    private boolean sameText(long first, long second) {
        long size = size(first);
        long from = start(first);
        long to = start(second);
        return size == size(second)
                && (size == 0
                        || MemorySegment.mismatch(holder(first), from, from + size, holder(second), to, to + size) < 0);
    }

    private MemorySegment holder(long row) {
        return views ? ByteViews.holder(texts, row) : texts.buffers().data();
    }

    private long start(long row) {
        return views ? ByteViews.start(texts, row) : texts.start(row);
    }

    private long size(long row) {
        return views ? ByteViews.size(texts, row) : texts.size(row);
    }
}
