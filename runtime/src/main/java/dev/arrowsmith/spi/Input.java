package dev.arrowsmith.spi;

import dev.arrowsmith.internal.mapping.InputBlock;
import java.util.List;

/**
 * One column of a block of rows. Its values are those that are present: {@link #position} finds a row's among them.
 * An array that it returns may be longer than that, and is reused for a later block.
 */
public sealed interface Input permits InputBlock {
    /** Returns whether a row is null, which only that of a nullable column is. */
    boolean isNull(int row);

    /** Returns where the value of a row is that is not null. In a column that is not nullable, that is the row. */
    int position(int row);

    /** Reads the values of any reference type, or what is present in them if they are {@code Optional}. */
    <T> List<T> values();

    /** Reads {@code boolean} values. */
    boolean[] booleans();

    /** Reads {@code byte} values. */
    byte[] bytes();

    /** Reads {@code short} values. */
    short[] shorts();

    /** Reads {@code char} values. */
    char[] chars();

    /** Reads {@code int} values. */
    int[] ints();

    /** Reads {@code long} values. */
    long[] longs();

    /** Reads {@code float} values. */
    float[] floats();

    /** Reads {@code double} values. */
    double[] doubles();

    /** Returns the columns of records, or the one that an adapter stores. */
    Rows members();

    /** Returns the elements of all the lists or arrays, one list after the other. */
    Input elements();

    /** Returns the row of {@link #elements()} at which the list at a position starts, or the one before it ends. */
    int start(int position);
}
