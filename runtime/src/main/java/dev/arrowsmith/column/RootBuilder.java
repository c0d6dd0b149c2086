package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Owns a tree of builders and their memory, for one batch after another. Only the runtime can use it.
 *
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows @hidden on a class, which Error Prone does not know.
public final class RootBuilder implements AutoCloseable {
    private final List<OpenRows> levels = new ArrayList<>();
    private final List<DictionaryBuilder> orderedDictionaries = new ArrayList<>(0);
    private final List<TextBuilder> texts = new ArrayList<>();
    private final @Nullable Thread owner;
    private final OpenRows rows;

    private @Nullable BufferSet buffers;
    private @Nullable Set<RowHeader> seeded;
    private @Nullable Field copied;
    private long firstRow;
    private long expectedRows;
    private boolean certain;
    private boolean checksTextLate;
    private boolean finishing;
    private boolean overflowed;
    private boolean closed;

    /** Makes the builders of a column, which hold no native memory yet. With an owner, other threads are refused. */
    public RootBuilder(Column column, @Nullable Thread owner) {
        this.owner = owner;
        this.rows = new OpenRows(this, column, null);
    }

    /** Returns the builder of the rows. */
    public ColumnBuilder column() {
        return rows.top;
    }

    /** Sets the number that errors give to the next batch's first row. */
    public void countFrom(long row) {
        firstRow = row;
    }

    /** Says how many rows this batch will have, for certain or as a guess. */
    public void expect(long count, boolean isCertain) {
        expectedRows = count;
        certain = isCertain;
    }

    /**
     * Leaves this batch's lone surrogates to the encoder, which notices them at no cost but some rows late. The caller must
     * give the batch up if one is found, and call {@link #checkText} before it reports any other fault.
     */
    public void checkTextLate() {
        checksTextLate = true;
    }

    /** Refuses the first row with a lone surrogate that is not noticed yet, if there is one. */
    public void checkText() {
        ArrowException first = null;
        for (int k = 0; checksTextLate && k < texts.size(); k++) {
            ArrowException found = texts.get(k).findLoneSurrogate();
            if (found != null
                    && (first == null || found.row().orElseThrow() < first.row().orElseThrow())) {
                first = found;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Opens a row, and returns its index. */
    public int next() {
        return rows.next();
    }

    /** Opens up to this many rows from index 0 on, and returns how many. */
    public int nextBlock(long wanted) {
        return rows.nextBlock(wanted);
    }

    /** Gives the open rows their nulls wherever they were left unset. */
    public void complete() {
        requireUsable();
        if (!rows.top.endsAt(rows.count)) {
            rows.top.padTo(rows.count);
        }
    }

    /** Returns the number of rows, the open ones too. */
    public long size() {
        return rows.total();
    }

    /** Drops the rows from one on, even one that failed halfway. It allocates nothing. */
    public void truncate(long length) {
        rows.truncate(length);
    }

    /** Returns whether a row has failed only because the batch is full. */
    public boolean overflowed() {
        return overflowed;
    }

    /** Returns the native memory that the rows hold. */
    public long byteSize() {
        return buffers == null ? 0 : buffers.capacity();
    }

    /** Seals the rows and exports them. Whatever comes of that, the next batch starts empty. */
    public <R> R finish(BiFunction<ArraySpec, BufferSet, R> export) {
        try {
            finishing = true;
            return export.apply(rows.finish(), buffers());
        } finally {
            firstRow += rows.total();
            clear();
        }
    }

    /** Frees the rows. It works on a full heap. */
    public void clear() {
        for (int i = 0; i < levels.size(); i++) {
            levels.get(i).clear();
        }
        seeded = null;
        expectedRows = 0;
        checksTextLate = certain = finishing = overflowed = false;
        BufferSet released = buffers;
        buffers = null;
        if (released != null) {
            released.close();
        }
    }

    @Override
    public void close() {
        if (!closed) {
            requireUsable();
            closed = true;
            clear();
        }
    }

    /** Gives the ordered dictionaries the values that a row's own had, ahead of that row and once for all that share them. */
    void seedDictionaries(RowHeader source, StructBuilder columns) {
        if (seeded == null) {
            seeded = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        if (!seeded.contains(source)) {
            DictionaryOrders.seed(source, columns, orderedDictionaries);
            seeded.add(source);
        }
    }

    /** Names the schema of the row that is being copied, or none. */
    void copyingFrom(@Nullable Field schema) {
        copied = schema;
    }

    /** Returns whether the values come from a row of these very columns. */
    boolean copiesOwnSchema() {
        return copied != null && copied.fields().equals(rows.top.column.field().fields());
    }

    void requireUsable() {
        if (closed) {
            throw Failures.closed("BatchBuilder");
        }
        if (owner != null && Thread.currentThread() != owner) {
            throw new WrongThreadException("A BatchBuilder belongs to the thread that created it");
        }
    }

    BufferSet buffers() {
        requireUsable();
        if (buffers == null) {
            buffers = new BufferSet();
        }
        return buffers;
    }

    void add(OpenRows level) {
        levels.add(level);
    }

    void add(DictionaryBuilder ordered) {
        orderedDictionaries.add(ordered);
    }

    void add(TextBuilder text) {
        texts.add(text);
    }

    boolean checksTextLate() {
        return checksTextLate;
    }

    long firstRow() {
        return firstRow;
    }

    long expectedRows() {
        return expectedRows;
    }

    boolean isCertain() {
        return certain;
    }

    boolean isFinishing() {
        return finishing;
    }

    void noteOverflow() {
        overflowed = true;
    }
}
