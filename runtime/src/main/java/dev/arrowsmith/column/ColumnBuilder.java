package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Validity;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sets the values of one column. Each row is set once at most, by the index that opened it, and is null if it is left unset.
 * A value that is refused leaves its row unset.
 *
 * <p>The column's type decides the class of its builder, which the {@code as} methods return. They throw {@code TYPE} for
 * any other. An index that is not open throws {@link IndexOutOfBoundsException}.
 */
public abstract class ColumnBuilder {
    private static final long[] NO_WORDS = {};

    final Column column;
    final OpenRows rows;

    /** Whether generated code sets it, which leaves no row unset and completes each before the next. */
    final boolean inOrder;

    /** The rows of the block that have a value. */
    int size;

    private final @Nullable ColumnBuilder parent;
    private final boolean nullable;
    private final boolean hasParts;

    /** A bit for each row of the block that is null, or that a parent's null hides. */
    private long[] blanks = NO_WORDS;

    private @Nullable Validity validity;

    ColumnBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        this.column = column;
        this.rows = rows;
        this.inOrder = !column.isInferred();
        this.parent = parent;
        this.nullable = column.nulls() != Column.Nulls.REFUSED;
        this.hasParts = this instanceof ParentBuilder || this instanceof ListBuilder;
        rows.add(this);
    }

    /** Returns the column's field. */
    public final ArrowField field() {
        return column.field();
    }

    /**
     * Sets a row to any value that an {@link ArrowRow} has for this type, or to another number that it holds exactly.
     *
     * @throws ArrowException {@code TYPE} for a value of another type
     */
    @SuppressWarnings("exports")
    public final void set(int i, @Nullable Object value) {
        if (value == null) {
            setNull(i);
            return;
        }
        requireUnset(i);
        try {
            setValue(i, value);
        } catch (Throwable e) {
            truncate(rows.spilled + i);
            throw e;
        }
    }

    /**
     * Sets a row to null.
     *
     * @throws ArrowException {@code NULL} if the column is not nullable
     */
    public final void setNull(int i) {
        requireUnset(i);
        if (!admitsNull()) {
            keepProducersNull(i);
        }
        hide(i);
    }

    /** Some writers put nulls where their own flags allow none. Such a row goes back as it came, where Arrow can hold it. */
    @SuppressWarnings("ReferenceEquality") // A builder is known by its place in the tree.
    private void keepProducersNull(int i) {
        boolean isKey = column.role() == Column.Role.ENTRY
                || (parent != null
                        && parent.column.role() == Column.Role.ENTRY
                        && parent.asStruct().column(0) == this);
        if (isKey || !column.field().type().layout().hasValidity || !rows.batch.copiesOwnSchema()) {
            throw refuseNull(i);
        }
        if (validity == null) {
            validity = new Validity(rows.batch.buffers());
        }
    }

    /** Returns the builder of a boolean column. */
    public final BoolBuilder asBooleans() {
        return as(BoolBuilder.class);
    }

    /** Returns the builder of an integer column of any width. */
    public final LongBuilder asLongs() {
        return as(LongBuilder.class);
    }

    /** Returns the builder of a floating-point column of any width. */
    public final DoubleBuilder asDoubles() {
        return as(DoubleBuilder.class);
    }

    /** Returns the builder of a decimal column. */
    public final DecimalBuilder asDecimals() {
        return as(DecimalBuilder.class);
    }

    /** Returns the builder of a text column that is not encoded. */
    public final TextBuilder asStrings() {
        return as(TextBuilder.class);
    }

    /** Returns the builder of a binary or text column that is not encoded. */
    public final BytesBuilder asBytes() {
        return as(BytesBuilder.class);
    }

    /** Returns the builder of a column of dates, times, timestamps or durations. */
    public final TimeBuilder asTimes() {
        return as(TimeBuilder.class);
    }

    /** Returns the builder of a dictionary-encoded column. */
    public final DictionaryBuilder asDictionary() {
        return as(DictionaryBuilder.class);
    }

    /** Returns the builder of a column of lists or maps. */
    public final ListBuilder asLists() {
        return as(ListBuilder.class);
    }

    /** Returns the builder of a struct column. */
    public final StructBuilder asStruct() {
        return as(StructBuilder.class);
    }

    /** Returns the builder of a union column. */
    public final UnionBuilder asUnion() {
        return as(UnionBuilder.class);
    }

    /** Returns an error that names this column and an open row, for a value that the caller itself refuses. */
    public final ArrowException error(Code code, int i, String problem) {
        return errorAt(code, rows.spilled + i, "", problem);
    }

    private <B> B as(Class<B> builder) {
        if (!builder.isInstance(this)) {
            throw errorAt(
                    Code.TYPE,
                    Failures.NO_ROW,
                    "",
                    "it is " + FieldText.brief(column.field()) + ", which has no " + builder.getSimpleName()
                            + ". Use set(int, Object)");
        }
        return builder.cast(this);
    }

    /** Sets the next row of the block to a value of any class. */
    abstract void setValue(int i, Object value);

    /** Seals all but the bitmap, and describes the array. */
    abstract ArraySpec finish(long length, long nullCount, long bitmap);

    /** Appends what tells a spilled row that is not null from the column's other values. */
    abstract void digestValue(long row, Digest out);

    /** Checks that a row is the one to set next, which the caller completes by raising {@link #size}. */
    final void open(int i) {
        if (i != size || i >= rows.count) {
            skipTo(i);
        }
    }

    /** Checks that a row is the one to set next, and that none of its parts is set. */
    void requireUnset(int i) {
        open(i);
    }

    private void skipTo(int i) {
        rows.batch.requireUsable();
        if (i < 0 || i >= rows.count) {
            throw new IndexOutOfBoundsException("The index " + i + " is not that of an open row. Take it from next()");
        }
        if (i > size) {
            rows.top.padTo(i);
        }
        if (i != size) {
            throw setAlready(i);
        }
    }

    final IndexOutOfBoundsException setAlready(int i) {
        return new IndexOutOfBoundsException(
                error(Code.STATE, i, "it is set already, or lies within a null").getMessage());
    }

    boolean admitsNull() {
        return nullable;
    }

    ArrowException refuseNull(int i) {
        String fix = column.isInferred() ? "make its field nullable" : "mark it @Nullable";
        return error(Code.NULL, i, "found null, but the type is not nullable. Give a value, or " + fix);
    }

    final ArrowException wrongType(int i, Object value) {
        return error(
                Code.TYPE,
                i,
                "found a " + value.getClass().getTypeName() + ", but the column is " + FieldText.brief(column.field()));
    }

    /** Returns the error for a batch that is full, which a stream answers by starting a new one. */
    final ArrowException overflow(int i, String problem) {
        rows.batch.noteOverflow();
        return error(Code.VALUE, i, problem);
    }

    final ArrowException errorAt(Code code, long row, String below, String problem) {
        if (parent != null) {
            return parent.errorIn(this, code, row, below, problem);
        }
        String path = column.field().format().equals("+s") ? below : Failures.join(column.name(), below);
        return Failures.at(code, path, row == Failures.NO_ROW ? row : rows.batch.firstRow() + row, problem);
    }

    /** Places a fault in a child's row, which by default is this column's too. */
    ArrowException errorIn(ColumnBuilder child, Code code, long row, String below, String problem) {
        return errorAt(code, row, Failures.join(child.column.name(), below), problem);
    }

    /** Gives the next row any valid value, and makes it null if the column can be. */
    void hide(int i) {
        if (i != size) {
            throw setAlready(i);
        }
        blanks[i >> 6] |= 1L << i;
        size = i + 1;
    }

    /** Returns how many rows of the block have a value here or in a member. */
    int reach() {
        return size;
    }

    /** Returns true only if just so many rows of the block are set, with all their parts: the usual case, told cheaply. */
    final boolean endsAt(int length) {
        return hasParts ? partsEndAt(length) : size == length;
    }

    boolean partsEndAt(int length) {
        return false;
    }

    /** Completes the first rows of the block, with nulls where they are unset. */
    void padTo(int length) {
        while (size < length) {
            if (!admitsNull()) {
                throw error(Code.NULL, size, "it was left unset, but the type is not nullable");
            }
            hide(size);
        }
    }

    /** Gives the block room for this many rows. */
    void resize(int capacity) {
        blanks = Arrays.copyOf(blanks, Math.ceilDiv(capacity, Long.SIZE));
    }

    /** Copies the complete block to native memory. */
    void store() {
        if ((nullable || validity != null) && hasBlanks()) {
            if (validity == null) {
                validity = new Validity(rows.batch.buffers());
            }
            validity.reserve(rows.roomFor(rows.total()));
            validity.setNulls(rows.spilled, blanks);
        }
    }

    private boolean hasBlanks() {
        long any = 0;
        for (long word : blanks) {
            any |= word;
        }
        return any != 0;
    }

    /** Forgets the block's rows after the first. */
    void keep(int kept) {
        if (kept < size) {
            blanks[kept >> 6] &= (1L << kept) - 1;
            Arrays.fill(blanks, (kept >> 6) + 1, blanks.length, 0);
            size = kept;
        }
    }

    /** Drops the rows from one on, in the block or before it. It allocates nothing. */
    void truncate(long length) {
        keep(Math.clamp(length - rows.spilled, 0, size));
        if (validity != null) {
            validity.truncate(length);
        }
    }

    /** Returns how many rows have a value once those from one on are dropped. */
    final long keptOf(long length) {
        return Math.min(length, rows.spilled + size);
    }

    final ArraySpec finish(long length) {
        if (validity == null) {
            return finish(length, 0, 0);
        }
        validity.reserve(length);
        return finish(length, validity.nullCount(), validity.seal(length));
    }

    final void digest(long row, Digest out) {
        if (validity != null) {
            validity.reserve(rows.roomFor(rows.spilled));
        }
        boolean isNull = validity != null && validity.isNull(row);
        out.add(isNull ? 0 : 1);
        if (!isNull) {
            digestValue(row, out);
        }
    }

    /** Forgets all rows, and the buffers that held them. */
    void clear() {
        keep(0);
        validity = null;
    }
}
