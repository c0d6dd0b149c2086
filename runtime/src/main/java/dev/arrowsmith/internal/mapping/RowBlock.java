package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Input;
import dev.arrowsmith.spi.Refusal;
import dev.arrowsmith.spi.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a struct that a generated decoder is about to turn into records.
 *
 * @param binding null below a column that is missing or of the null type, where there are no cells
 */
public record RowBlock(@Nullable Binding binding, ArrayNode node, Cells cells) implements Rows {
    @Override
    public int count() {
        return cells.count();
    }

    @Override
    public <T> List<T> values(Column<T> column) {
        return binding == null ? List.of() : binding.values(index(column), node, cells);
    }

    @Override
    public Input input(Column<?> column) {
        return binding == null ? InputBlock.ofNulls(node, cells) : binding.input(index(column), node, cells);
    }

    @Override
    public boolean[] booleans(Column<Boolean> column) {
        return (boolean[]) array(column, Primitive.BOOLEAN);
    }

    @Override
    public byte[] bytes(Column<Byte> column) {
        return (byte[]) array(column, Primitive.BYTE);
    }

    @Override
    public short[] shorts(Column<Short> column) {
        return (short[]) array(column, Primitive.SHORT);
    }

    @Override
    public char[] chars(Column<Character> column) {
        return (char[]) array(column, Primitive.CHAR);
    }

    @Override
    public int[] ints(Column<Integer> column) {
        return (int[]) array(column, Primitive.INT);
    }

    @Override
    public long[] longs(Column<Long> column) {
        return (long[]) array(column, Primitive.LONG);
    }

    @Override
    public float[] floats(Column<Float> column) {
        return (float[]) array(column, Primitive.FLOAT);
    }

    @Override
    public double[] doubles(Column<Double> column) {
        return (double[]) array(column, Primitive.DOUBLE);
    }

    private Object array(Column<?> column, Primitive primitive) {
        return binding == null ? primitive.newArray(0) : binding.array(index(column), primitive, node, cells);
    }

    private static int index(Column<?> column) {
        return ((ColumnSpec<?>) column).index();
    }

    @Override
    public RuntimeException placed(int row, RuntimeException failure) {
        if (failure instanceof Refusal refusal) {
            ArrowException error = node.error(refusal.code(), cells.at(row), String.valueOf(refusal.getMessage()));
            error.initCause(refusal.getCause());
            return error;
        }
        if (Failures.placeOf(failure) == null) {
            failure.addSuppressed(node.error(Code.VALUE, cells.at(row), "its constructor or adapter threw"));
        }
        return failure;
    }
}
