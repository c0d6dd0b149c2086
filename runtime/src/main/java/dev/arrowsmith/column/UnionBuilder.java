package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.row.ValueRow;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.spi.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets the values of a dense or sparse union column. A union has no nulls of its own: a null is one in its first case. */
public final class UnionBuilder extends ParentBuilder {
    private final DataType.Union union;
    private final IntegerBlock typeIds;

    /** Null for a sparse union, whose cases share its rows. */
    private final @Nullable IntegerBlock offsets;

    UnionBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        boolean dense = column.field().type().layout() == Layout.DENSE_UNION;
        this.union = column.field().type().union();
        this.typeIds = IntegerBlock.of(rows, Byte.BYTES);
        this.offsets = dense ? IntegerBlock.of(rows, Integer.BYTES) : null;
        for (int k = 0; k < children.length; k++) {
            Column each = column.children().get(k);
            children[k] = dense ? new OpenRows(rows.batch, each, this).top : Builders.of(each, rows, this);
        }
    }

    /** Makes a row one of a case, and returns the index at which to set its value in that case's builder. */
    public int select(int i, int index) {
        Objects.checkIndex(index, children.length);
        requireUnset(i);
        int at = i;
        if (offsets == null) {
            hideAllBut(i, index);
        } else {
            OpenRows caseRows = children[index].rows;
            if (caseRows.total() == Integer.MAX_VALUE) {
                throw overflow(i, "a case has more rows than 32-bit offsets hold. Export a stream");
            }
            offsets.block[i] = caseRows.total();
            at = caseRows.next();
        }
        typeIds.block[i] = union.typeIds().get(index);
        size = i + 1;
        return at;
    }

    @Override
    void setValue(int i, Object value) {
        if (!(value instanceof ValueRow row) || row.field().fields().size() != 1) {
            throw error(
                    Code.TYPE,
                    i,
                    "found a " + value.getClass().getTypeName()
                            + ", but a union takes a row of one column, which names the case");
        }
        String name = row.field().fields().getFirst().name();
        int known = row.header().unionCase();
        int index = known >= 0
                        && known < children.length
                        && children[known].column.name().equals(name)
                ? known
                : positionOf(name);
        children[index].set(select(i, index), row.stored(0));
    }

    @Override
    void requireUnset(int i) {
        open(i);
        if (offsets == null) {
            padTo(i);
            if (reach() > i) {
                throw setAlready(i);
            }
        }
    }

    @Override
    int reach() {
        return offsets == null ? reachOfAll() : size;
    }

    @Override
    boolean admitsNull() {
        return children.length > 0 && children[0].admitsNull() && (column.isInferred() || super.admitsNull());
    }

    @Override
    void hide(int i) {
        int at = select(i, 0);
        children[0].padTo(at);
        children[0].hide(at);
    }

    @Override
    void padTo(int length) {
        for (ColumnBuilder child : children) {
            if (offsets == null) {
                child.padTo(Math.min(size, length));
            } else if (size <= length) {
                child.padTo(child.rows.count);
            }
        }
        super.padTo(length);
    }

    @Override
    ArrowException errorIn(ColumnBuilder child, Code code, long row, String below, String problem) {
        return super.errorIn(child, code, row == Failures.NO_ROW ? row : rowOf(child, row), below, problem);
    }

    /** Returns the row that holds a row of a case. */
    @SuppressWarnings("ReferenceEquality") // A builder is known by its place in the tree.
    private long rowOf(ColumnBuilder child, long caseRow) {
        if (offsets == null) {
            return caseRow;
        }
        long row = rows.spilled + size - 1;
        while (row > 0 && (caseOf(row) != child || offsets.get(row) > caseRow)) {
            row--;
        }
        return row;
    }

    private ColumnBuilder caseOf(long row) {
        return children[union.childOfTypeId().get((int) typeIds.get(row))];
    }

    @Override
    void resize(int capacity) {
        super.resize(capacity);
        typeIds.resize(capacity);
        if (offsets != null) {
            offsets.resize(capacity);
        }
    }

    @Override
    void store() {
        typeIds.store();
        if (offsets != null) {
            offsets.store();
        }
    }

    @Override
    void truncate(long length) {
        for (long row = rows.spilled + size - 1; offsets != null && row >= length; row--) {
            caseOf(row).rows.truncate(offsets.get(row));
        }
        for (int k = 0; offsets == null && k < children.length; k++) {
            children[k].truncate(length);
        }
        super.truncate(length);
    }

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        ArraySpec[] cases = new ArraySpec[children.length];
        for (int k = 0; k < cases.length; k++) {
            cases[k] = offsets == null ? children[k].finish(length) : children[k].rows.finish();
        }
        ArraySpec array = offsets == null
                ? ArraySpec.of(length, 0, typeIds.seal(length))
                : ArraySpec.of(length, 0, typeIds.seal(length), offsets.seal(length));
        return array.withChildren(cases);
    }

    @Override
    void digestValue(long row, Digest out) {
        ColumnBuilder chosen = caseOf(row);
        chosen.rows.spill();
        out.add(typeIds.get(row));
        chosen.digest(offsets == null ? row : offsets.get(row), out);
    }

    @Override
    void clear() {
        super.clear();
        typeIds.clear();
        if (offsets != null) {
            offsets.clear();
        }
    }
}
