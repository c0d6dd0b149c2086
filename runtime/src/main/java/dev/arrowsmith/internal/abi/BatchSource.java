package dev.arrowsmith.internal.abi;

import dev.arrowsmith.internal.schema.Field;

/** The Java side of an exported stream. But for {@link #cancel}, one thread at a time calls it. */
@SuppressWarnings("try") // A user's source may throw anything.
public interface BatchSource extends AutoCloseable {
    Field field();

    /** Exports the next batch into an {@code ArrowArray}, or returns false at the end. */
    boolean next(long array);

    /** Makes a {@link #next} that waits for input fail soon. Another thread calls it, just before the release. */
    default void cancel() {}

    /** Returns the bytes that the batches so far were decompressed to. */
    default double expandedBytes() {
        return 0;
    }

    /** Called once, at release. */
    @Override
    void close() throws Exception;
}
