package dev.arrowsmith.internal.view;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Validity;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Layout;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an array that a column of a view shows, in their order. No other row is ever read.
 *
 * @param first the row of index 0 if the rest follow it, or else {@link #SCATTERED}
 * @param rows gives the row of each index, or {@link #HIDDEN}. A range that hides nothing needs none
 * @param above words the errors of hidden indices
 */
public record ViewRows(
        ArrayNode node, long length, long first, @Nullable LongUnaryOperator rows, FaultLocator above)
        implements FaultLocator {
    /** The row of an index that lies within a null. */
    static final long HIDDEN = -1;

    static final long SCATTERED = -1;

    /** Returns the rows of a batch whose columns are read apart from their root, so it must be plain and have no null rows. */
    public static ViewRows ofBatch(ArrayNode batch) {
        if (batch.isEncoded()) {
            throw batch.error(
                    Code.TYPE,
                    "found " + FieldText.brief(batch.field()) + ", but expected a plain struct. Use importRows");
        }
        for (long row = 0; batch.buffers().validity() != null && row < batch.length(); row++) {
            if (!batch.isValid(row)) {
                throw batch.error(Code.NULL, row, "found null, but a record batch has no null rows");
            }
        }
        return new ViewRows(batch, batch.length(), 0, null, batch);
    }

    /** Selects a block of these rows from an index on, and resolves it. */
    void select(long index, Selection block) {
        int count = (int) Math.min(Selection.BLOCK, length - index);
        if (rows == null) {
            block.range(node, first + index, count);
        } else {
            long[] listed = block.list(node, count);
            for (int i = 0; i < count; i++) {
                listed[i] = row(index + i);
                if (listed[i] == HIDDEN) {
                    block.hide(i);
                }
            }
        }
        block.resolve(/* intoUnions= */ true);
    }

    long row(long index) {
        return rows == null ? first + index : rows.applyAsLong(index);
    }

    boolean isRange() {
        return first != SCATTERED;
    }

    @Override
    public ArrowException error(Code code, long index, String problem) {
        if (index == Failures.NO_ROW) {
            return node.error(code, index, problem);
        }
        long row = row(index);
        return row == HIDDEN ? above.error(code, index, problem) : node.error(code, row, problem);
    }

    /** Returns the same rows of a struct's child. */
    ViewRows of(ArrayNode child) {
        return new ViewRows(child, length, first, rows, above);
    }

    /** Returns these rows where their values are stored, behind any dictionary or runs, with the nulls hidden. */
    ViewRows present() {
        if (!node.isEncoded()
                && node.type().layout().hasValidity
                && node.buffers().validity() == null) {
            return this;
        }
        ArrayNode stored = node;
        while (stored.isEncoded()) {
            stored = stored.values();
        }
        return new ViewRows(stored, length, node.isEncoded() ? SCATTERED : first, this::storedRow, this);
    }

    private long storedRow(long index) {
        long row = row(index);
        ArrayNode level = node;
        for (; row != HIDDEN && level.isEncoded(); level = level.values()) {
            row = level.isValid(row) ? level.valueIndex(row) : HIDDEN;
        }
        return row == HIDDEN || level.isNull(row) ? HIDDEN : row;
    }

    /** Returns these rows as an array of their own, over the same values, and null where they are hidden. */
    ArrayNode toArray(ViewScope scope) {
        if (rows == null && length == node.length()) {
            return node;
        }
        if (length == 0 || (isRange() && rows == null)) {
            return node.slice(Math.max(first, 0), length).blaming(this);
        }
        Layout layout = node.type().layout();
        boolean flat = layout == Layout.FIXED || layout == Layout.BITS || layout == Layout.VARIABLE;
        try (BufferSet buffers = new BufferSet()) {
            return scope.keep(isRange() && flat && !node.isEncoded() ? masked(buffers) : indexed(buffers))
                    .blaming(this);
        }
    }

    /** Gives a range a validity bitmap of its own. Its buffers start at the byte that holds the first row's bit. */
    private ImportedArray masked(BufferSet buffers) {
        int offset = (int) ((node.offset() + first) % Byte.SIZE);
        long skipped = node.offset() + first - offset;
        Validity validity = new Validity(buffers);
        validity.reserve(offset + length);
        for (long i = 0; i < length; i++) {
            if (row(i) == HIDDEN || !node.isValid(first + i)) {
                validity.setNull(offset + i);
            }
        }
        Layout layout = node.type().layout();
        long[] addresses = new long[layout.buffers];
        addresses[0] = validity.seal(offset + length);
        addresses[1] = node.buffers().values().address()
                + (layout == Layout.BITS
                        ? skipped / Byte.SIZE
                        : skipped * node.type().width());
        if (layout == Layout.VARIABLE) {
            addresses[2] = node.buffers().data().address();
        }
        ArraySpec spec = new ArraySpec(length, validity.nullCount(), offset, addresses, new ArraySpec[0], null);
        return ImportedArray.of(node.field(), spec, buffers);
    }

    /** Makes the array the dictionary of the rows. */
    private ImportedArray indexed(BufferSet buffers) {
        Expansion.requireConvertible(node, length);
        ViewRows present = present();
        try (ArrayBuilder indices = new ArrayBuilder(Kind.INT64, length)) {
            for (long i = 0; i < length; i++) {
                long row = present.row(i);
                if (row == HIDDEN) {
                    indices.setNull(i);
                } else {
                    indices.setBits(i, row);
                }
            }
            try (ImportedArray table = indices.toArray("")) {
                buffers.borrow(table);
                ArraySpec spec = Reexport.of(table.open()).withDictionary(Reexport.of(present.node));
                return ImportedArray.of(Field.encoded("l", present.node.field()), spec, buffers);
            }
        }
    }
}
