package dev.arrowsmith.internal.node;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Utf8;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One array of an imported tree, as sized and scoped segments. Rows count from 0: the array's offset is applied here.
 *
 * <p>Opening a node makes the checks that take constant time, and each accessor checks what it reads. Children open at
 * first use, so a column that nobody asks for is never read. Any number of threads may share a node.
 */
public final class ArrayNode implements FaultLocator {
    private final ArrayStruct struct;
    private final NodePosition place;
    private final DataType type;
    private final ArrayBuffers buffers;
    private final long offset;
    private final long length;
    private final @Nullable FaultLocator blame;

    // Each holds immutable objects, so a race only repeats the work.
    private final @Nullable ArrayNode[] children;
    private @Nullable ArrayNode dictionary;
    private @Nullable RunEnds runEnds;

    private ArrayNode(ArrayStruct struct, NodePosition place, long from, long length, @Nullable FaultLocator blame) {
        this.blame = blame;
        this.struct = struct;
        this.place = place;
        this.type = place.field().type();
        this.offset = length == 0 ? 0 : struct.offset() + from;
        this.length = length;
        this.buffers = ArrayBuffers.open(struct, place, offset, length);
        this.children = new ArrayNode[place.field().fields().size()];
    }

    /** Opens the root of a tree, whose rows errors count from {@code firstRow}. */
    public static ArrayNode open(ArrayStruct struct, Field field, long firstRow) {
        return open(struct, new NodePosition(null, field, firstRow));
    }

    private static ArrayNode open(ArrayStruct struct, NodePosition place) {
        ArrayHeader.check(struct, place);
        return new ArrayNode(struct, place, 0, struct.length(), null);
    }

    public Field field() {
        return place.field();
    }

    public DataType type() {
        return type;
    }

    public ArrayStruct struct() {
        return struct;
    }

    public ArrayBuffers buffers() {
        return buffers;
    }

    /** Returns the index that row 0 has in the buffers. */
    public long offset() {
        return offset;
    }

    public long length() {
        return length;
    }

    public ArrayNode slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, length);
        return new ArrayNode(struct, place, offset - struct.offset() + from, count, null);
    }

    /** Returns an error that names the column, and the top-level row that holds this node's {@code row}. */
    @Override
    public ArrowException error(Code code, long row, String problem) {
        return blame != null ? blame.error(code, row, problem) : place.error(code, row, problem);
    }

    /** Returns this array as a stand-in for rows of another, which its errors then name. */
    public ArrayNode blaming(FaultLocator original) {
        return new ArrayNode(struct, place, length == 0 ? 0 : offset - struct.offset(), length, original);
    }

    /** Returns whether this array, or one above it, is such a stand-in. */
    boolean standsIn() {
        ArrayNode parent = place.parent();
        return blame != null || (parent != null && parent.standsIn());
    }

    NodePosition place() {
        return place;
    }

    /** Returns the physical number of nulls. It is counted unless the producer's figure covers exactly these rows. */
    public long nullCount() {
        MemorySegment validity = buffers.validity();
        if (validity == null) {
            return type.layout() == Layout.NULL ? length : 0;
        }
        boolean known = length == struct.length() && struct.nullCount() >= 0;
        return known ? struct.nullCount() : length - Bits.count(validity, offset, length);
    }

    /** Returns whether the validity bitmap, if there is one, has the row's bit set. */
    public boolean isValid(long row) {
        MemorySegment validity = buffers.validity();
        return validity == null || Bits.get(validity, offset + row);
    }

    /** Returns whether a row is null, also by way of its dictionary, run or union child. */
    public boolean isNull(long row) {
        if (!isValid(row) || type.layout() == Layout.NULL) {
            return true;
        }
        if (isEncoded()) {
            return values().isNull(valueIndex(row));
        }
        return type.family() == Family.UNION && child(caseOf(row)).isNull(caseRow(row));
    }

    /**
     * Returns a child. That of a struct, a sparse union or a fixed-size list is cut to this node's rows, so that it
     * needs no further offset.
     */
    public ArrayNode child(int index) {
        ArrayNode child = children[index];
        if (child == null) {
            child = switch (type.layout()) {
                case STRUCT, SPARSE_UNION -> alignedChild(index, 1);
                case FIXED_LIST -> alignedChild(index, type.width());
                default -> wholeChild(index);
            };
            children[index] = child;
        }
        return child;
    }

    /** Returns a child as the producer gave it. */
    public ArrayNode wholeChild(int index) {
        return open(struct.child(index), placeOfChild(index));
    }

    private ArrayNode alignedChild(int index, int valuesPerRow) {
        ArrayStruct child = struct.child(index);
        NodePosition childPlace = placeOfChild(index);
        ArrayHeader.check(child, childPlace);
        if (valuesPerRow > 0 && offset + length > child.length() / valuesPerRow) {
            String problem = "its length is " + child.length() + ", but its parent needs " + (offset + length)
                    + (valuesPerRow == 1 ? "" : " x " + valuesPerRow);
            throw childPlace.error(Code.SHAPE, problem);
        }
        return new ArrayNode(child, childPlace, offset * valuesPerRow, length * valuesPerRow, null);
    }

    private NodePosition placeOfChild(int index) {
        return new NodePosition(this, field().fields().get(index), 0);
    }

    /** Returns whether the rows are indices or runs that stand for {@link #values()}. */
    public boolean isEncoded() {
        return field().dictionary() != null || type.layout() == Layout.RUN_END;
    }

    /** Returns the dictionary, or the values of the runs. */
    public ArrayNode values() {
        Field values = field().dictionary();
        if (values == null) {
            return child(1);
        }
        ArrayNode opened = dictionary;
        if (opened == null) {
            opened = open(struct.dictionary(), new NodePosition(this, values, 0));
            dictionary = opened;
        }
        return opened;
    }

    /** Returns the row of {@link #values()} that a valid row stands for. */
    public long valueIndex(long row) {
        if (type.layout() == Layout.RUN_END) {
            return runEnds().runOf(row);
        }
        long index = integer(row);
        if (index < 0 || index >= values().length) {
            throw badIndex(row);
        }
        return index;
    }

    /** Returns the error for a row whose index lies outside the dictionary. */
    public ArrowException badIndex(long row) {
        return error(
                Code.OFFSET,
                row,
                "found the index " + integer(row) + ", but the dictionary has " + values().length + " values");
    }

    public RunEnds runEnds() {
        RunEnds checked = runEnds;
        if (checked == null) {
            checked = new RunEnds(this);
            runEnds = checked;
        }
        return checked;
    }

    /** Reads a bit, or a value of up to eight bytes that is extended as its sign asks. */
    public long integer(long row) {
        MemorySegment values = buffers.values();
        long index = offset + row;
        return switch (type.width()) {
            case 0 -> Bits.get(values, index) ? 1 : 0;
            case 1 -> values.get(JAVA_BYTE, index) & (type.isUnsigned() ? 0xFFL : -1);
            case 2 -> values.getAtIndex(JAVA_SHORT_UNALIGNED, index) & (type.isUnsigned() ? 0xFFFFL : -1);
            case 4 -> values.getAtIndex(JAVA_INT_UNALIGNED, index) & (type.isUnsigned() ? 0xFFFF_FFFFL : -1);
            default -> values.getAtIndex(JAVA_LONG_UNALIGNED, index);
        };
    }

    /** Returns where a row's bytes or elements start. Only {@link #size} checks it. */
    public long start(long row) {
        return type.layout() == Layout.FIXED_LIST ? row * type.width() : buffers.offsetAt(offset + row);
    }

    /** Returns the number of a row's bytes or elements, after checking that they exist. */
    public long size(long row) {
        long start = start(row);
        long end = uncheckedEnd(row);
        long first = buffers.firstOffset();
        long limit = switch (type.layout()) {
            case VARIABLE -> buffers.lastOffset();
            case LIST -> Math.min(buffers.lastOffset(), child(0).length);
            default -> child(0).length;
        };
        if (start < first || end < start || end > limit) {
            throw error(
                    Code.OFFSET,
                    row,
                    "found the range " + start + " to " + end + ", but expected one within " + first + " to " + limit);
        }
        return end - start;
    }

    long uncheckedEnd(long row) {
        return type.layout() == Layout.LIST_VIEW ? start(row) + buffers.sizeAt(offset + row) : start(row + 1);
    }

    /** Returns a row's bytes in place, in any of the fixed, variable and view layouts. */
    public MemorySegment bytes(long row) {
        if (type.layout() == Layout.VIEW) {
            return ByteViews.bytes(this, row);
        }
        if (type.layout() == Layout.FIXED) {
            return buffers.values().asSlice((offset + row) * type.width(), type.width());
        }
        long size = size(row);
        return buffers.data().asSlice(size == 0 ? 0 : start(row), size);
    }

    /** Copies a row's bytes. */
    public byte[] byteArray(long row) {
        MemorySegment bytes = bytes(row);
        Limits.requireLength(this, row, bytes.byteSize());
        return bytes.toArray(JAVA_BYTE);
    }

    /** Decodes a row's bytes as UTF-8. */
    public String text(long row) {
        return Utf8.decode(byteArray(row), this, row);
    }

    /** Returns the index of the union child that holds a row. */
    public int caseOf(long row) {
        byte typeId = buffers.values().get(JAVA_BYTE, offset + row);
        int child = typeId < 0 ? -1 : type.union().childOfTypeId().get(typeId);
        if (child < 0) {
            throw error(
                    Code.OFFSET,
                    row,
                    "found the type id " + typeId + ", but expected one of "
                            + type.union().typeIds());
        }
        return child;
    }

    /** Returns the row that a union's row has in its child. */
    public long caseRow(long row) {
        if (type.layout() == Layout.SPARSE_UNION) {
            return row;
        }
        long index = buffers.sizeAt(offset + row);
        long size = child(caseOf(row)).length;
        if (index < 0 || index >= size) {
            throw error(
                    Code.OFFSET, row, "found the offset " + index + ", but the union's child has " + size + " rows");
        }
        return index;
    }
}
