package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.stream.Concatenation;
import dev.arrowsmith.internal.stream.Part;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checked values of one dictionary. Their memory is shared with each batch that uses them. */
final class DictionaryValues implements AutoCloseable {
    private final IpcField column;
    private ArraySpec spec;
    private BufferSet memory;

    /** Where the values are from the first delta on. */
    private @Nullable GrowingArray growing;

    /** Takes the values of the first message, and a reference to their memory. */
    DictionaryValues(IpcField column, ArraySpec spec, BufferSet memory) {
        this.column = column;
        this.spec = spec;
        this.memory = memory;
        memory.retain();
    }

    /** Adds a delta, and returns the bytes that it has copied for good. If it fails, the values stay as they were. */
    long append(ArraySpec delta, BufferSet deltaMemory) {
        try (ImportedArray before = ImportedArray.of(column.field(), spec, memory);
                ImportedArray added = ImportedArray.of(column.field(), delta, deltaMemory);
                BufferSet joinedMemory = new BufferSet()) {
            ArraySpec joined = column.usesDictionary()
                    ? merge(before.open(), added.open(), joinedMemory)
                    : grow(before.open(), added.open(), joinedMemory);
            joinedMemory.retain();
            memory.close();
            memory = joinedMemory;
            spec = joined;
            return column.usesDictionary() ? joinedMemory.capacity() : 0;
        }
    }

    /** The two may use different versions of a dictionary within them, which only a copy of both can reconcile. */
    private ArraySpec merge(ArrayNode before, ArrayNode added, BufferSet owner) {
        return Concatenation.of(column.field(), List.of(new Part(before), new Part(added)), owner);
    }

    private ArraySpec grow(ArrayNode before, ArrayNode added, BufferSet owner) {
        try {
            if (growing == null) {
                growing = new GrowingArray(column.field());
                growing.append(before);
            }
            growing.append(added);
            return growing.share(owner);
        } catch (Throwable e) {
            stopGrowing();
            throw e;
        }
    }

    /** Returns at most the first {@code limit} values, which {@code user} then keeps alive. */
    ArraySpec share(long limit, BufferSet user) {
        user.borrow(memory);
        if (limit < 0 || limit >= spec.length()) {
            return spec;
        }
        try (ImportedArray all = ImportedArray.of(column.field(), spec, memory)) {
            return Reexport.of(all.open().slice(0, limit));
        }
    }

    private void stopGrowing() {
        if (growing != null) {
            growing.close();
            growing = null;
        }
    }

    @Override
    public void close() {
        stopGrowing();
        memory.close();
    }
}
