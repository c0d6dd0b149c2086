package dev.arrowsmith;

import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.data.Batches;
import dev.arrowsmith.internal.data.NativeData;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Owns one {@code ArrowSchema} and {@code ArrowArray} pair: a record batch, or a single column.
 *
 * <p>Every method that has an {@code ArrowData} parameter takes it over, on success and on failure. Methods throw
 * {@link ArrowException} with {@code STATE} once the contents are released, moved or taken over. Any thread may call
 * them, but not while a peer works on the structs.
 */
public sealed interface ArrowData extends AutoCloseable permits NativeData {
    /** Returns released structs for a producer to fill. */
    static ArrowData allocate() {
        return new NativeData();
    }

    /** Moves the contents out of somebody else's structs, whose memory stays theirs. Failure releases them. */
    static ArrowData take(long schema, long array) {
        return NativeData.take(schema, array);
    }

    /** Takes data over from segments, as {@link #take(long, long)} does from addresses. */
    static ArrowData take(MemorySegment schema, MemorySegment array) {
        return take(Struct.SCHEMA.addressOf(schema), Struct.ARRAY.addressOf(array));
    }

    /** Moves the contents out of an {@code ArrowArray} whose schema is known by convention. */
    static ArrowData take(ArrowField field, long array) {
        return NativeData.take(field, array);
    }

    /** Takes an array over from a segment, as {@link #take(ArrowField, long)} does from an address. */
    static ArrowData take(ArrowField field, MemorySegment array) {
        return take(field, Struct.ARRAY.addressOf(array));
    }

    /**
     * Takes equally long columns over as one record batch, without a copy.
     *
     * @throws ArrowException {@code SHAPE} if their lengths differ
     */
    static ArrowData batch(List<String> names, ArrowData... columns) {
        return Batches.ofColumns(names, columns);
    }

    /** Returns the address of the {@code ArrowSchema}, which is valid until this is closed or taken over. */
    long schemaAddress();

    /** Returns the address of the {@code ArrowArray}, which is valid until this is closed or taken over. */
    long arrayAddress();

    /** Returns the {@code ArrowSchema} as a segment of 72 bytes. */
    MemorySegment schemaStruct();

    /** Returns the {@code ArrowArray} as a segment of 80 bytes. */
    MemorySegment arrayStruct();

    /** Moves the contents into structs that the consumer allocated. This object still needs {@link #close()}. */
    void moveTo(long schema, long array);

    /** Moves the data to segments, as {@link #moveTo(long, long)} does to addresses. */
    default void moveTo(MemorySegment schema, MemorySegment array) {
        moveTo(Struct.SCHEMA.addressOf(schema), Struct.ARRAY.addressOf(array));
    }

    /** Returns the schema. */
    ArrowField field();

    /** Returns the number of rows. */
    long length();

    /** Returns the physical number of nulls, which is counted if the producer did not know it. */
    long nullCount();

    /**
     * Returns a new owner of some of the rows. It copies nothing, and this object stays valid.
     *
     * @throws IndexOutOfBoundsException if the range does not lie within {@link #length()}
     * @throws ArrowException {@code SHAPE} for a flat array of rank 2 or 3
     */
    ArrowData slice(long offset, long length);

    /**
     * Returns a new owner of one column of a batch or struct. It copies no values, and this object stays valid. The
     * name matches as it does on import, and a row that is null here is null in the result.
     *
     * @throws ArrowException {@code TYPE} if the column is missing or ambiguous
     */
    ArrowData child(String name);

    /**
     * Returns the column at a position, on the terms of {@link #child(String)}.
     *
     * @throws IndexOutOfBoundsException if there is no such column
     */
    ArrowData child(int index);

    /**
     * Returns a new owner of some columns of a batch or struct, in the given order and with their own names. It copies
     * nothing and keeps all metadata, and this object stays valid. Names match as they do on import.
     *
     * @throws ArrowException {@code TYPE} if a column is missing or ambiguous
     */
    ArrowData select(String... names);

    /**
     * Checks every offset, index, view and string, at every depth.
     *
     * @throws ArrowException naming the first fault
     */
    void validate();

    /** Releases whatever this still owns and frees its structs. It is idempotent. */
    @Override
    void close();

    /** Returns the schema and the first rows, as a small table. */
    @Override
    String toString();
}
