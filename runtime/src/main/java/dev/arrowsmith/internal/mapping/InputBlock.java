package dev.arrowsmith.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Present;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.read.Ranges;
import dev.arrowsmith.internal.read.ResolvingDecoder;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Input;
import dev.arrowsmith.spi.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of one column, with their nulls and encodings resolved, as a generated decoder sees them. */
public final class InputBlock implements Input {
    private final Decoder<?> plain;
    private final @Nullable ResolvingDecoder<?> resolving;
    private final ArrayNode node;
    private final Cells cells;
    private final Present present;

    /** The position of each row, which is negative for a null. There is none where each row is its own position. */
    private final int @Nullable [] positions;

    private @Nullable Ranges ranges;

    InputBlock(Decoder<?> reader, ArrayNode node, Cells cells) {
        Decoder<?> values = reader instanceof OptionalConversion.Optionals<?> optionals ? optionals.values() : reader;
        this.resolving = values instanceof ResolvingDecoder<?> decoder ? decoder : null;
        this.plain = resolving == null ? values : resolving.plain();
        this.node = node;
        this.cells = cells;
        if (resolving != null && resolving.nullable() && copiesWithNulls()) {
            this.present = new Present(node, cells, null);
            this.positions = Present.positionsInPlace(node, cells);
        } else {
            this.present = resolving == null ? new Present(node, cells, null) : resolving.present(node, cells);
            this.positions = present.positionsOf(cells);
        }
    }

    /** Returns a column that the producer lacks, or one below a column that has no value. Its node is never read. */
    static InputBlock ofNulls(ArrayNode any, Cells cells) {
        return new InputBlock(any, cells);
    }

    private InputBlock(ArrayNode any, Cells cells) {
        this.resolving = null;
        this.plain = Decoder.none();
        this.node = any;
        this.cells = cells;
        this.present = new Present(any, Cells.range(0, 0), new int[0]);
        this.positions = present.positionsOf(cells);
    }

    /** Bits that need no conversion cannot be at fault, so one copy of all of them beats picking the valid ones. */
    private boolean copiesWithNulls() {
        return plain instanceof PrimitiveReader.Wrapping<?> numbers
                && numbers.reader().copies(node, cells);
    }

    @Override
    public boolean isNull(int row) {
        return positions != null && positions[row] < 0;
    }

    @Override
    public int position(int row) {
        return positions == null ? row : positions[row];
    }

    @Override
    @SuppressWarnings("unchecked") // Generated code declares the type that it mapped.
    public <T> List<T> values() {
        return (List<T>) (resolving == null ? plain.decode(node, present.cells()) : resolving.values(node, present));
    }

    @Override
    public boolean[] booleans() {
        return (boolean[]) array(Primitive.BOOLEAN);
    }

    @Override
    public byte[] bytes() {
        return (byte[]) array(Primitive.BYTE);
    }

    @Override
    public short[] shorts() {
        return (short[]) array(Primitive.SHORT);
    }

    @Override
    public char[] chars() {
        return (char[]) array(Primitive.CHAR);
    }

    @Override
    public int[] ints() {
        return (int[]) array(Primitive.INT);
    }

    @Override
    public long[] longs() {
        return (long[]) array(Primitive.LONG);
    }

    @Override
    public float[] floats() {
        return (float[]) array(Primitive.FLOAT);
    }

    @Override
    public double[] doubles() {
        return (double[]) array(Primitive.DOUBLE);
    }

    private Object array(Primitive primitive) {
        return plain instanceof PrimitiveReader.Wrapping<?> numbers
                ? numbers.reader().plainArray(present.node(), present.cells())
                : primitive.unboxed(values());
    }

    @Override
    public Rows members() {
        return plain instanceof Binding.Records<?> records
                ? new RowBlock(records.binding(), present.node(), present.cells())
                : new RowBlock(null, present.node(), noValues());
    }

    @Override
    public Input elements() {
        if (!(plain instanceof ListDecoder<?, ?> lists)) {
            return ofNulls(node, noValues());
        }
        ranges = lists.ranges(present.node(), present.cells());
        ArrayNode child = lists.child(present.node());
        return new InputBlock(lists.elements(), child, ranges.allCells(child));
    }

    /** Returns the present cells of a column of another type, whose decoder fails unless there are none. */
    private Cells noValues() {
        plain.decode(present.node(), present.cells());
        return present.cells();
    }

    @Override
    public int start(int position) {
        return (int) requireNonNull(ranges).before(position);
    }
}
