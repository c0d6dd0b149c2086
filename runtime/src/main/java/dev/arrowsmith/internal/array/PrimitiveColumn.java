package dev.arrowsmith.internal.array;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A plain array of one Java primitive type, read in place. It does the work of every rank 1 class. */
public final class PrimitiveColumn {
    public static final String FOUND_NULL = "found null, but expected a value. Ask a view's isNull first";

    private final ViewScope scope;
    private final Primitive primitive;
    private final ArrayNode node;
    /** Cut to the rows, unless they are bits. */
    private final MemorySegment values;

    private final @Nullable MemorySegment validity;
    private final long length;
    private volatile @Nullable MemorySegment rebasedBits;

    /** Views a node whose values have the primitive's width. */
    public PrimitiveColumn(ViewScope scope, Primitive primitive, ArrayNode node) {
        this.scope = scope;
        this.primitive = primitive;
        this.node = node;
        this.values = node.buffers()
                .values()
                .asSlice(node.offset() * primitive.kind.width)
                .asReadOnly();
        this.validity = node.buffers().validity();
        this.length = node.length();
    }

    /** Views the same bits as another type of the same width. */
    public PrimitiveColumn(PrimitiveColumn column, Primitive primitive) {
        this(column.scope, primitive, column.node);
    }

    public ViewScope scope() {
        return scope;
    }

    public Primitive primitive() {
        return primitive;
    }

    ArrayNode node() {
        return node;
    }

    public long length() {
        scope.requireOpen();
        return length;
    }

    public long nullCount() {
        scope.requireOpen();
        try {
            return node.nullCount();
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public boolean isNull(long index) {
        Objects.checkIndex(index, length());
        try {
            return !node.isValid(index);
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public boolean getBoolean(long index) {
        try {
            return Bits.get(values, node.offset() + present(index));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public byte getByte(long index) {
        try {
            return values.get(JAVA_BYTE, present(index));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public short getShort(long index) {
        try {
            return values.getAtIndex(JAVA_SHORT_UNALIGNED, present(index));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public int getInt(long index) {
        try {
            return values.getAtIndex(JAVA_INT_UNALIGNED, present(index));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public long getLong(long index) {
        try {
            return values.getAtIndex(JAVA_LONG_UNALIGNED, present(index));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    public float getFloat(long index) {
        return Float.intBitsToFloat(getInt(index));
    }

    public double getDouble(long index) {
        return Double.longBitsToDouble(getLong(index));
    }

    private long present(long index) {
        Objects.checkIndex(index, length);
        if (validity != null && !node.isValid(index)) {
            throw nullAt(node, index);
        }
        return index;
    }

    static ArrowException nullAt(ArrayNode node, long row) {
        return node.error(Code.NULL, row, FOUND_NULL);
    }

    /** Returns the values from the first row on. Bits that start within a byte are copied once. */
    public MemorySegment segment() {
        scope.requireOpen();
        if (primitive != Primitive.BOOLEAN || node.offset() % Byte.SIZE == 0) {
            return primitive == Primitive.BOOLEAN ? values.asSlice(node.offset() / Byte.SIZE) : values;
        }
        MemorySegment bits = rebasedBits;
        if (bits == null) {
            bits = scope.read(() -> gather(index -> index)).values;
            rebasedBits = bits;
        }
        return bits;
    }

    /** Copies the values into a primitive array, and refuses a null. */
    public Object toArray() {
        return scope.read(() -> {
            requireNoNulls(node);
            return copy();
        });
    }

    /** Copies the values into a primitive array, with the only element of {@code ifNull} in place of each null. */
    public Object toArray(Object ifNull) {
        long bits = primitive.bitsAt(ifNull, 0);
        return scope.read(() -> {
            Object array = copy();
            for (int i = 0; validity != null && i < length; i++) {
                if (!node.isValid(i)) {
                    primitive.setBits(array, i, bits);
                }
            }
            return array;
        });
    }

    public boolean[] validity() {
        return scope.read(() -> {
            boolean[] valid = new boolean[Limits.requireFits(node, length, 1)];
            if (validity == null) {
                Arrays.fill(valid, true);
            } else {
                Bits.unpack(validity, node.offset(), valid, 0, valid.length);
            }
            return valid;
        });
    }

    static void requireNoNulls(ArrayNode node) {
        MemorySegment bitmap = node.buffers().validity();
        if (bitmap != null && Bits.count(bitmap, node.offset(), node.length()) < node.length()) {
            long row = 0;
            while (node.isValid(row)) {
                row++;
            }
            throw nullAt(node, row);
        }
    }

    private Object copy() {
        int count = Limits.requireFits(node, length, Math.max(1, primitive.kind.width));
        Object array = primitive.newArray(count);
        primitive.copyIn(node.buffers().values(), node.offset(), array, 0, count);
        return array;
    }

    /** Copies the values, but not the nulls, in another order. */
    PrimitiveColumn gather(LongUnaryOperator sourceOf) {
        try (ArrayBuilder out = new ArrayBuilder(primitive.kind, length)) {
            for (long i = 0; i < length; i++) {
                out.setBits(i, node.integer(sourceOf.applyAsLong(i)));
            }
            return new PrimitiveColumn(scope, primitive, scope.keep(out.toArray("")));
        }
    }
}
