package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sets the values of a column of lists or maps. {@link #start} gives a row its size, and {@link #next()} opens each of its
 * elements in turn. The elements of a map are structs of a key and a value.
 */
public final class ListBuilder extends ColumnBuilder {
    /** A batch reserves ahead for rows that may never come, which is too dear when each is a large tensor. */
    private static final long MAX_RESERVED_ELEMENTS = 1 << 24;

    private static final double HEADROOM = 1.02;

    private final OpenRows elements;
    private final int fixedSize;
    private final boolean whole;

    /** Null where the size is fixed, or the one list is a table's column. */
    private final @Nullable IntegerBlock offsets;

    /** The element after the last of the latest row. */
    private long end;

    /** The index in the elements' block at which the latest row or the block ends, or less. */
    private int limit;

    ListBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        this.whole = column.role() == Column.Role.WHOLE;
        this.fixedSize = column.size();
        this.offsets = whole || fixedSize != Column.ANY_SIZE
                ? null
                : IntegerBlock.offsets(rows, column.field().type().width());
        this.elements = new OpenRows(rows.batch, column.element(), this);
    }

    /** Returns the builder of the elements. */
    public ColumnBuilder elements() {
        return elements.top;
    }

    /**
     * Sets a row to a list of this many elements. Those that are left unset are null.
     *
     * @throws ArrowException {@code SHAPE} if the column has another fixed size
     */
    public void start(int i, int length) {
        open(i);
        claim(i, length);
        size = i + 1;
    }

    /**
     * Opens the next element of the latest row, and returns its index.
     *
     * @throws ConcurrentModificationException if the row has no more
     */
    public int next() {
        OpenRows open = elements;
        if (open.count >= limit) {
            advance();
        }
        return open.count++;
    }

    /**
     * Checks that the latest row got all of its elements, as it does not if a collection changes while it is written.
     *
     * @throws ConcurrentModificationException if it did not
     */
    public void end() {
        if (elements.total() != end) {
            throw changed();
        }
    }

    /**
     * Ends the latest row as {@link #end()} does, and checks that the row's elements, or a map's keys, differ once they are stored. That
     * is not so for 1.0 and 1.00.
     *
     * @throws ArrowException {@code VALUE} if two are equal. The row keeps them, so drop it
     */
    public void endDistinct() {
        end();
        long first = size == 0 ? end : firstOf(latestRow());
        if (end - first < 2) {
            return;
        }
        limit = 0;
        elements.spill();
        ColumnBuilder keys = isMap() ? elements.top.asStruct().column(0) : elements.top;
        Set<ByteBuffer> seen = new HashSet<>();
        for (long element = first; element < end; element++) {
            Digest digest = new Digest();
            keys.digest(element, digest);
            if (!seen.add(digest.key())) {
                throw error(
                        Code.VALUE,
                        size - 1,
                        "element " + (element - first)
                                + " equals an earlier one once stored, which a Set or the keys of a Map cannot hold."
                                + " Use a List");
            }
        }
    }

    /** Sets a row to the elements of a primitive array, in one copy if they have the column's type, or to null. */
    @SuppressWarnings("exports")
    public void setArray(int i, @Nullable Object array) {
        if (array == null) {
            setNull(i);
            return;
        }
        open(i);
        Primitive type = Primitive.ofElements(array);
        ListBuilder flatRows = whole && elements.top instanceof ListBuilder lists ? lists : null;
        if (type == null || !((flatRows != null ? flatRows : this).elements.top instanceof PrimitiveBuilder values)) {
            throw wrongType(i, array);
        }
        int length = type.length(array);
        try {
            start(i, flatRows == null ? length : flatRows.addRowsOf(length));
            limit = 0;
            values.addArray(type, array, length);
        } catch (Throwable e) {
            truncate(rows.spilled + i);
            throw e;
        }
    }

    /** Adds the rows of a fixed size that so many values make, for a table's flat array. */
    private int addRowsOf(int values) {
        if (values % fixedSize != 0) {
            throw errorAt(
                    Code.SHAPE,
                    Failures.NO_ROW,
                    "",
                    "its " + values + " values do not make whole rows of " + fixedSize);
        }
        end = values;
        rows.spilled = values / fixedSize;
        return values / fixedSize;
    }

    @Override
    void setValue(int i, Object value) {
        if (value instanceof Map<?, ?> map && isMap()) {
            StructBuilder entries = elements.top.asStruct();
            start(i, map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                int j = next();
                entries.column(0).set(j, entry.getKey());
                entries.column(1).set(j, entry.getValue());
            }
            endDistinct();
        } else if (value instanceof Collection<?> collection) {
            start(i, collection.size());
            for (Object element : collection) {
                elements.top.set(next(), element);
            }
            end();
        } else {
            setArray(i, value);
        }
    }

    private boolean isMap() {
        return column.element().role() == Column.Role.ENTRY;
    }

    private void claim(int i, int length) {
        if (elements.total() < end) {
            padElements();
        }
        if (length < 0 || (offsets != null ? length > offsets.limit() - end : length != fixedSize && !whole)) {
            throw refusal(i, length);
        }
        end += length;
        if (offsets != null) {
            offsets.block[i] = end;
        }
        limit = (int) Math.min(elements.capacity, end - elements.spilled);
    }

    private RuntimeException refusal(int i, int length) {
        if (length < 0) {
            return new ConcurrentModificationException("A collection gave its size as " + length);
        }
        return offsets == null
                ? error(Code.SHAPE, i, Failures.wrongSize(length, "elements", fixedSize))
                : overflow(
                        i,
                        "the column has more elements than 32-bit offsets hold. Set kind = LARGE_LIST on a list, or"
                                + " export a stream");
    }

    private void advance() {
        rows.batch.requireUsable();
        if (elements.total() >= end) {
            throw changed();
        }
        if (elements.count == elements.capacity) {
            limit = 0;
            elements.makeRoom();
        }
        limit = (int) Math.min(elements.capacity, end - elements.spilled);
    }

    private ConcurrentModificationException changed() {
        long length = rows.spilled + size == 0 ? 0 : end - firstOf(latestRow());
        return new ConcurrentModificationException("A collection of " + length + " changed its size during export");
    }

    private void padElements() {
        while (elements.total() < end) {
            elements.top.padTo(next() + 1);
        }
    }

    private long latestRow() {
        return rows.spilled + size - 1;
    }

    private long firstOf(long row) {
        return offsets != null ? offsets.start(row) : whole ? (row == 0 ? 0 : end) : row * fixedSize;
    }

    long expectedElements() {
        if (offsets == null) {
            return whole ? end : (long) ((double) rows.expected() * fixedSize);
        }
        return (long) ((double) end / Math.max(1, rows.spilled + size) * rows.expected() * HEADROOM);
    }

    boolean knowsElements() {
        return offsets == null && (whole || rows.isCertain() || expectedElements() <= MAX_RESERVED_ELEMENTS);
    }

    @Override
    ArrowException refuseNull(int i) {
        return whole ? errorAt(Code.NULL, Failures.NO_ROW, "", Failures.NULL_COLUMN) : super.refuseNull(i);
    }

    @Override
    ArrowException errorIn(ColumnBuilder child, Code code, long element, String below, String problem) {
        if (whole) {
            return errorAt(code, element, below, problem);
        }
        if (element == Failures.NO_ROW) {
            return errorAt(code, element, Failures.join("[]", below), problem);
        }
        long row = fixedSize > 0 ? element / fixedSize : Math.max(0, latestRow());
        while (row > 0 && firstOf(row) > element) {
            row--;
        }
        return errorAt(code, row, Failures.join("[" + (element - firstOf(row)) + "]", below), problem);
    }

    /** A null of a fixed size takes that size too. */
    @Override
    void hide(int i) {
        if (i != size) {
            throw setAlready(i);
        }
        claim(i, Math.max(fixedSize, 0));
        super.hide(i);
        if (fixedSize > 0) {
            elements.top.padTo(elements.count);
            while (elements.total() < end) {
                elements.top.hide(next());
            }
        }
    }

    @Override
    boolean partsEndAt(int length) {
        return size == length && elements.total() == end && elements.top.endsAt(elements.count);
    }

    @Override
    void padTo(int length) {
        if (size <= length) {
            padElements();
            elements.top.padTo(elements.count);
        }
        super.padTo(length);
    }

    @Override
    void resize(int capacity) {
        super.resize(capacity);
        if (offsets != null) {
            offsets.resize(capacity);
        }
    }

    @Override
    void store() {
        if (offsets != null) {
            offsets.store();
        }
        super.store();
    }

    @Override
    void truncate(long length) {
        end = firstOf(keptOf(length));
        limit = 0;
        elements.truncate(end);
        super.truncate(length);
    }

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        ArraySpec child = elements.finish();
        if (whole) {
            return child;
        }
        for (int level = 1; level < column.rank(); level++) {
            child = child.child(0);
        }
        if (offsets == null) {
            return ArraySpec.of(length, nullCount, bitmap).withChildren(child);
        }
        if (column.field().type().layout() == Layout.LIST) {
            return ArraySpec.of(length, nullCount, bitmap, offsets.seal(length)).withChildren(child);
        }
        int width = column.field().type().width();
        Buffer sizes = rows.batch.buffers().newBuffer(length, width);
        for (long row = 0; row < length; row++) {
            sizes.putInteger(row, width, offsets.get(row) - offsets.start(row));
        }
        return ArraySpec.of(length, nullCount, bitmap, offsets.seal(length), sizes.seal(length * width))
                .withChildren(child);
    }

    @Override
    void digestValue(long row, Digest out) {
        limit = 0;
        elements.spill();
        out.add(firstOf(row + 1) - firstOf(row));
        for (long element = firstOf(row); element < firstOf(row + 1); element++) {
            elements.top.digest(element, out);
        }
    }

    @Override
    void clear() {
        super.clear();
        end = limit = 0;
        if (offsets != null) {
            offsets.clear();
        }
    }
}
