package dev.arrowsmith.internal.array;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.FlatShape;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An array of any rank, in any of its forms: flat and column-major, a tensor, or nested lists. */
public final class ShapedColumn {
    private final PrimitiveColumn values;
    private final long[] shape;
    private final long[] strides;
    /** The lists above the values, outermost first. */
    private final List<ArrayNode> lists;

    private final boolean permuted;
    /** Whether a record's view owns the values, which then are row-major and null wherever a list is. */
    private final boolean lent;

    private volatile @Nullable MemorySegment columnMajorCopy;

    private ShapedColumn(ViewScope scope, Kind kind, Primitive primitive, int rank) {
        requireKind(scope.field(), kind);
        Nesting nesting = new Nesting(scope.root(scope.field()));
        ArrayNode node = nesting.values;
        this.values = new PrimitiveColumn(scope, primitive, node);
        this.lists = nesting.lists;
        this.permuted = nesting.permuted;
        this.lent = false;
        this.shape = lists.isEmpty() ? FlatShape.dimensions(node.field(), node.length()) : toArray(nesting.shape);
        this.strides = lists.isEmpty() ? columnMajorStrides(shape) : toArray(nesting.strides);
        if (shape.length != rank || (rank == 1 && !lists.isEmpty())) {
            throw new ArrowException(
                    Code.SHAPE, "Found an array of shape " + Arrays.toString(shape) + ", but expected rank " + rank);
        }
    }

    /** Gives a row-major shape to values that a record's view owns. */
    public ShapedColumn(PrimitiveColumn values, long[] shape) {
        this.values = values;
        this.shape = shape;
        this.strides = shape.length == 2 ? new long[] {shape[1], 1} : new long[] {shape[1] * shape[2], shape[2], 1};
        this.lists = List.of();
        this.permuted = false;
        this.lent = true;
    }

    /** Takes data over as a view. */
    public static ShapedColumn open(ArrowData data, boolean shared, Kind kind, Primitive primitive, int rank) {
        return ViewScope.open(data, shared, scope -> new ShapedColumn(scope, kind, primitive, rank));
    }

    private static void requireKind(Field root, Kind kind) {
        Field field = root;
        while (field.type().family() == Family.LIST) {
            field = field.fields().getFirst();
        }
        if (field.type().kind() != kind || field.dictionary() != null) {
            String problem =
                    "found " + FieldText.brief(field) + ", but expected " + FieldText.brief(Field.of(kind.format));
            throw Failures.at(Code.TYPE, root.name(), problem);
        }
    }

    private static long[] toArray(List<Long> numbers) {
        return numbers.stream().mapToLong(Long::longValue).toArray();
    }

    private static long[] columnMajorStrides(long[] shape) {
        long[] strides = new long[shape.length];
        Arrays.setAll(strides, i -> i == 0 ? 1 : strides[i - 1] * shape[i - 1]);
        return strides;
    }

    public PrimitiveColumn values() {
        return values;
    }

    public void close() {
        if (!lent) {
            values.scope().close();
        }
    }

    public long[] shape() {
        values.scope().requireOpen();
        return shape.clone();
    }

    public boolean isRowMajor() {
        values.scope().requireOpen();
        return lent || (!lists.isEmpty() && !permuted);
    }

    /** Returns the values in row-major order if {@link #isRowMajor()}, and in column-major order if not. */
    public MemorySegment segment() {
        if (!permuted) {
            return values.segment();
        }
        values.scope().requireOpen();
        MemorySegment copy = columnMajorCopy;
        if (copy == null) {
            copy = values.scope()
                    .read(() -> values.gather(this::positionOfColumnMajor))
                    .segment();
            columnMajorCopy = copy;
        }
        return copy;
    }

    private long positionOfColumnMajor(long index) {
        long position = 0;
        for (int i = 0; i < shape.length; index /= shape[i++]) {
            position += index % shape[i] * strides[i];
        }
        return position;
    }

    public long position(long i, long j) {
        return Objects.checkIndex(i, shape[0]) * strides[0] + Objects.checkIndex(j, shape[1]) * strides[1];
    }

    public long position(long i, long j, long k) {
        return position(i, j) + Objects.checkIndex(k, shape[2]) * strides[2];
    }

    /** Returns whether a value, or a list that holds it, is null. */
    public boolean isNull(long position) {
        return values.isNull(position) || nullListAbove(position) != null;
    }

    public long nullCount() {
        return lists.stream().allMatch(list -> list.buffers().validity() == null)
                ? values.nullCount()
                : LongStream.range(0, values.length()).filter(this::isNull).count();
    }

    public boolean[][] matrixValidity() {
        return validity(javaShape(1), 0);
    }

    public boolean[][][] cubeValidity() {
        int[] sizes = javaShape(1);
        boolean[][][] valid = new boolean[sizes[0]][][];
        Arrays.setAll(valid, i -> validity(sizes, i * strides[0]));
        return valid;
    }

    /** Returns the mask of the last two dimensions, from a position on. */
    private boolean[][] validity(int[] sizes, long start) {
        int last = sizes.length - 1;
        boolean[][] valid = new boolean[sizes[last - 1]][sizes[last]];
        for (int i = 0; i < valid.length; i++) {
            for (int j = 0; j < sizes[last]; j++) {
                valid[i][j] = !isNull(start + i * strides[last - 1] + j * strides[last]);
            }
        }
        return valid;
    }

    /** Returns a position after checking that no list above it is null. */
    public long inPresentList(long position) {
        ArrayNode list = nullListAbove(position);
        if (list != null) {
            throw PrimitiveColumn.nullAt(list, rowIn(list, position));
        }
        return position;
    }

    private @Nullable ArrayNode nullListAbove(long position) {
        try {
            for (int level = 0; level < lists.size(); level++) {
                ArrayNode list = lists.get(level);
                if (list.buffers().validity() != null && !list.isValid(rowIn(list, position))) {
                    return list;
                }
            }
            return null;
        } catch (IllegalStateException e) {
            throw values.scope().explain(e);
        }
    }

    private long rowIn(ArrayNode list, long position) {
        return position / (values.node().length() / list.length());
    }

    /** Returns the sizes as a Java array has them, after refusing a null and a shape that the heap cannot hold. */
    public int[] copyableShape() {
        lists.forEach(PrimitiveColumn::requireNoNulls);
        PrimitiveColumn.requireNoNulls(values.node());
        return javaShape(Math.max(1, values.primitive().kind.width));
    }

    private int[] javaShape(int width) {
        values.scope().requireOpen();
        ArrayNode node = values.node();
        int[] sizes = new int[shape.length];
        double arrays = 1;
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = Limits.requireFits(node, shape[i], 0);
            arrays *= i == 0 ? 1 : shape[i - 1];
            Limits.requireHeap(node, arrays * 2 * Long.BYTES + (double) node.length() * width);
        }
        return sizes;
    }

    /** Copies the values along the last dimension, at the given indices of the others, into a new primitive array. */
    public Object copyRow(int... indices) {
        long start = 0;
        for (int i = 0; i < indices.length; i++) {
            start += indices[i] * strides[i];
        }
        ArrayNode node = values.node();
        Primitive primitive = values.primitive();
        int count = (int) shape[indices.length];
        long stride = strides[indices.length];
        Object row = primitive.newArray(count);
        if (stride == 1) {
            primitive.copyIn(node.buffers().values(), node.offset() + start, row, 0, count);
        }
        for (int i = 0; stride != 1 && i < count; i++) {
            primitive.setBits(row, i, node.integer(start + i * stride));
        }
        return row;
    }
}
