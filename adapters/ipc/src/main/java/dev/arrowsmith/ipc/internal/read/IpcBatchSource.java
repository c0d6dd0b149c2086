package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.stream.NativeStream;
import org.jspecify.annotations.Nullable;

/** The record batches of one input, as the source of an {@link ArrowStream}. */
public abstract class IpcBatchSource implements BatchSource {
    private long rows;

    /** Returns the next batch, whose rows errors count from {@code firstRow}, or null at the end. */
    abstract @Nullable ImportedArray nextBatch(long firstRow);

    @Override
    public abstract void close();

    /** Hands this over to a stream, and closes it on failure. */
    public final ArrowStream export() {
        return NativeStream.export(this);
    }

    @Override
    public final boolean next(long array) {
        try (ImportedArray batch = nextBatch(rows)) {
            if (batch == null) {
                return false;
            }
            rows += batch.length();
            Struct.ARRAY.move(batch.address(), array);
            return true;
        }
    }
}
