package dev.arrowsmith.internal.sink;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import java.io.IOException;

/**
 * Where a sink's batches go. It is called by one thread at a time, and its {@code toString} names it in errors. The
 * last call is a {@link #finish()} that succeeds, or else one {@link #abort()}.
 */
public interface Destination {
    /** Returns whether it may refuse a value that exports well. Each row is then checked as it is added, at some cost. */
    default boolean checksRows() {
        return false;
    }

    /** Refuses a batch of one row if {@link #write} would, and changes nothing. */
    default void check(ArrayNode row) {}

    /** Writes a batch that has rows. The caller closes it, so retain it to keep it. */
    void write(ImportedArray batch) throws IOException;

    /** Hands on what is written so far. */
    void flush() throws IOException;

    /** Completes the output, and frees everything. */
    void finish() throws IOException;

    /** Gives the output up, and frees everything. */
    void abort() throws IOException;
}
