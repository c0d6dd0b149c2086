package dev.arrowsmith.internal.abi;

import dev.arrowsmith.internal.schema.Field;

/** The Java side of an exported stream. It is called by one thread at a time. */
@SuppressWarnings("try") // A user's source may throw anything.
public interface BatchSource extends AutoCloseable {
    Field field();

    /** Exports the next batch into an {@code ArrowArray}, or returns false at the end. */
    boolean next(long array);

    /** Called once, at release. */
    @Override
    void close() throws Exception;
}
