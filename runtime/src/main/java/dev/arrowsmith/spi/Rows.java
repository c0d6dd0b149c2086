package dev.arrowsmith.spi;

import dev.arrowsmith.internal.mapping.RowBlock;
import java.util.List;

/** A block of rows, read a column at a time. Each method returns {@link #count()} values. */
public sealed interface Rows permits RowBlock {
    /** Returns the number of rows. */
    int count();

    /** Reads a component with a reference type. A value is null only if its mapping is nullable. */
    <T> List<T> values(Column<T> column);

    /** Reads a {@code boolean} component. */
    boolean[] booleans(Column<Boolean> column);

    /** Reads a {@code byte} component. */
    byte[] bytes(Column<Byte> column);

    /** Reads a {@code short} component. */
    short[] shorts(Column<Short> column);

    /** Reads a {@code char} component. */
    char[] chars(Column<Character> column);

    /** Reads an {@code int} component. */
    int[] ints(Column<Integer> column);

    /** Reads a {@code long} component. */
    long[] longs(Column<Long> column);

    /** Reads a {@code float} component. */
    float[] floats(Column<Float> column);

    /** Reads a {@code double} component. */
    double[] doubles(Column<Double> column);

    /** Returns the column of a component, for a decoder that puts its values together itself. */
    Input input(Column<?> column);

    /** Returns the error for a {@link Refusal} in a row, or the user's own exception with that place attached. */
    RuntimeException placed(int row, RuntimeException failure);
}
