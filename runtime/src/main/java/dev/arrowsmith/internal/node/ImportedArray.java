package dev.arrowsmith.internal.node;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;

/** An {@code ArrowArray} in a struct that no user can reach, with its field. The last reference releases it. */
public final class ImportedArray extends Owner {
    private final Field field;
    private final Block struct;

    /** Creates a released struct, to be filled at {@link #address()}. */
    public ImportedArray(Field field) {
        this.field = field;
        this.struct = Allocator.allocate(Struct.ARRAY.size);
        Struct.ARRAY.clear(struct.address());
    }

    /** Exports buffers of our own, so that they can be read as any producer's are. */
    public static ImportedArray of(Field field, ArraySpec spec, Owner buffers) {
        ImportedArray array = new ImportedArray(field);
        try {
            spec.exportTo(array.address(), buffers);
            return array;
        } catch (Throwable e) {
            array.close();
            throw e;
        }
    }

    public Field field() {
        return field;
    }

    public long address() {
        return struct.address();
    }

    /** Returns the number of rows that the struct claims, which is sound once the array has been opened. */
    public long length() {
        return new ArrayStruct(Memory.ALL, struct.address()).length();
    }

    /** Opens the array for a caller that holds a reference for as long as it reads. */
    public ArrayNode open() {
        return open(Memory.ALL, field, 0);
    }

    /** Opens the array within an address space, by a field that equals its own. */
    public ArrayNode open(MemorySegment space, Field equalField, long firstRow) {
        return ArrayNode.open(new ArrayStruct(space, struct.address()), equalField, firstRow);
    }

    @Override
    protected void dispose() {
        try {
            Struct.ARRAY.release(struct.address());
        } finally {
            Allocator.free(struct);
        }
    }
}
