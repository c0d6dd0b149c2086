package dev.arrowsmith.spi;

import dev.arrowsmith.internal.mapping.MappedOutput;
import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.NumberColumn;

/** One column that is being exported. An encoder takes it apart once, and then writes to the parts that it got. */
public sealed interface Output permits MappedOutput {
    /** Writes a null, or refuses it if the column admits none. */
    void setNull(long row);

    /** Returns the sink of its values, or of what is present in them if they are {@code Optional}. */
    <T> Sink<T> sink();

    /** Returns the column of a primitive, its box or its optional. */
    Numbers numbers();

    /** Returns the column of a list or array. */
    Lists lists();

    /** Returns the elements of a list or array. */
    Output elements();

    /** Returns the columns of a record, or the one that an adapter stores. */
    Sinks members();

    /** Receives primitives. {@code setLong} checks the range, and {@code setBits} is for a kind of the same width. */
    sealed interface Numbers permits NumberColumn {
        /** Writes a null, or refuses it if the column admits none. */
        void setNull(long row);

        /** Writes a {@code boolean}. */
        void setBoolean(long row, boolean value);

        /** Writes an integer or a {@code char}. */
        void setLong(long row, long value);

        /** Writes a {@code float}. */
        void setFloat(long row, float value);

        /** Writes a {@code double}. */
        void setDouble(long row, double value);

        /** Writes 8 bits. */
        void setBits(long row, byte value);

        /** Writes 16 bits. */
        void setBits(long row, short value);

        /** Writes 32 bits. */
        void setBits(long row, int value);

        /** Writes 64 bits. */
        void setBits(long row, long value);

        /** Writes an array of the column's primitive type, from {@code row} on. */
        void setArray(long row, Object array);
    }

    /** Receives the sizes of lists, and notices a collection that changes while it is written. */
    sealed interface Lists permits ListColumn {
        /** Writes a null, or refuses it if the column admits none. */
        void setNull(long row);

        /** Starts a row, and returns the index to write its first element to. */
        long open(long row, int size);

        /** Returns an index after checking that it belongs to the open row. */
        long element(long index);

        /** Returns the index of an element, in a loop that counts up to the size of the row that begins at {@code first}. */
        long element(long first, int position);

        /** Checks that the open row ends before the index {@code next}. */
        void close(long next);
    }
}
