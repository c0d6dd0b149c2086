package dev.arrowsmith;

import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.stream.DataSources;
import dev.arrowsmith.internal.stream.NativeStream;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Owns one {@code ArrowArrayStream}: batches that share a schema.
 *
 * <p>Every method that has an {@code ArrowStream} parameter takes it over, on success and on failure. A Java source
 * may be run on any thread, one at a time, and is closed at release if it is {@link AutoCloseable}.
 *
 * <p>A stream that becomes unreachable before it is closed is released, unless its address was handed out.
 */
public sealed interface ArrowStream extends AutoCloseable permits NativeStream {
    /** Returns a released struct for a producer to fill. */
    static ArrowStream allocate() {
        return new NativeStream();
    }

    /** Moves the contents out of somebody else's struct, whose memory stays theirs. Failure releases them. */
    static ArrowStream take(long stream) {
        return NativeStream.take(stream);
    }

    /** Takes a stream over from a segment, as {@link #take(long)} does from an address. */
    static ArrowStream take(MemorySegment stream) {
        return take(Struct.STREAM.addressOf(stream));
    }

    /**
     * Takes the chunks of a column, or any batches, over as a stream. It has the schema of the first, but is nullable
     * wherever any of them is.
     *
     * @throws ArrowException {@code TYPE} if their types differ
     */
    static ArrowStream of(ArrowData first, ArrowData... rest) {
        return DataSources.of(first, rest);
    }

    /** Returns a lazy stream that takes each batch over when a consumer asks for it, and checks its type. */
    static ArrowStream of(ArrowField field, Iterator<ArrowData> batches) {
        return DataSources.of(field, batches);
    }

    /** Returns the address of the struct, which is valid until this is closed or taken over. */
    long address();

    /** Returns the struct as a segment of 40 bytes. */
    MemorySegment struct();

    /** Moves the contents into a struct that the consumer allocated. This object still needs {@link #close()}. */
    void moveTo(long stream);

    /** Moves the stream to a segment, as {@link #moveTo(long)} does to an address. */
    default void moveTo(MemorySegment stream) {
        moveTo(Struct.STREAM.addressOf(stream));
    }

    /** Returns the schema of every batch. */
    ArrowField field();

    /**
     * Returns the next batch, which may outlive the stream, or null at the end. A Java source's exception is thrown as
     * it is.
     *
     * @throws ArrowException {@code STREAM} with the producer's text if a native producer failed
     */
    @SuppressWarnings("exports")
    @Nullable
    ArrowData next();

    /**
     * Returns the remaining batches as one, and closes this stream. The result has an offset of 0 at every level, and
     * is a copy unless a single such batch remained.
     */
    ArrowData readAll();

    /**
     * Releases whatever this still owns and frees its struct. It is idempotent. Since some consumers swallow errors,
     * it throws a Java source's exception unless Java code has received that already, and does so on a later call too
     * if a consumer met it after the first.
     *
     * <p>It waits for a call on another thread. If that one waits for IPC or Flight input, it fails with {@code STATE}.
     */
    @Override
    void close();
}
