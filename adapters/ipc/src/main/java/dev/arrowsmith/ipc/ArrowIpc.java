package dev.arrowsmith.ipc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.BatchingSink;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.read.IpcReaders;
import dev.arrowsmith.ipc.internal.write.IpcFileDestination;
import dev.arrowsmith.ipc.internal.write.IpcStreamDestination;
import dev.arrowsmith.ipc.internal.write.IpcWriters;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes Arrow IPC: the file format, which is also Feather, and the stream format.
 *
 * {@snippet :
 * ArrowIpc.write(path, TradeArrow.exportStream(trades));
 * List<Trade> back = TradeArrow.importStream(ArrowIpc.read(path)).toList();
 * }
 *
 * <p>The bytes may come from anyone: each batch is checked in full before it is handed on. Bytes that break the format
 * are an {@link ArrowException}, and an I/O failure is an {@link UncheckedIOException}.
 *
 * <p>A writer takes its stream of record batches over, on success and on failure, and throws its source's exception as
 * it is.
 */
public final class ArrowIpc {
    private ArrowIpc() {}

    /**
     * Reads either format, a batch at a time, each into memory of its own. Streams that follow each other in the file are
     * read as one if they have the same columns. If somebody changes the file in place meanwhile, the next read fails with
     * {@code STREAM}. To replace it, as {@link #write(Path, ArrowStream)} does, is harmless.
     */
    public static ArrowStream read(Path path) {
        return IpcReaders.read(requireNonNull(path, "path"));
    }

    /**
     * Reads either format, a batch at a time, up to the end of the input. The file format ends with its index, so it is first
     * read whole into native memory. The result's release closes the input, and so does a failure here. For a connection
     * that stays open, use {@link #readOne}.
     */
    public static ArrowStream read(InputStream input) {
        return IpcReaders.read(requireNonNull(input, "input"));
    }

    /**
     * Reads one stream from a connection that stays open. It takes no byte past the stream's end marker, so once the result
     * has ended, the input stands at whatever follows. Only a close that ends another thread's wait closes the input.
     *
     * @return null if the input ends before another stream starts
     * @throws ArrowException {@code LAYOUT} for the file format
     */
    @SuppressWarnings("exports") // The nullness annotations are optional.
    public static @Nullable ArrowStream readOne(InputStream input) {
        return IpcReaders.readOne(requireNonNull(input, "input"));
    }

    /** Reads either format, a batch at a time. Each batch is copied from the array when it is asked for. */
    public static ArrowStream read(byte[] bytes) {
        return IpcReaders.read(requireNonNull(bytes, "bytes"));
    }

    /** Opens either format for batches in any order, or for some of its columns. It reads as {@link #read(Path)} does. */
    public static ArrowFile open(Path path) {
        return new ArrowFile(IpcReaders.open(requireNonNull(path, "path")));
    }

    /**
     * Opens either format as {@link #open(Path)} does, but maps the file, and copies no uncompressed buffer. The caller
     * vouches that nobody truncates it or changes it in place until the last batch is released: that would escape the
     * checks, and can end the process.
     */
    public static ArrowFile map(Path path) {
        return new ArrowFile(IpcReaders.map(requireNonNull(path, "path")));
    }

    /**
     * Writes the file format, all or nothing: the rows go to a new file beside the path, which is renamed at the end.
     *
     * @return the number of rows
     */
    public static long write(Path path, ArrowStream rows) {
        return write(path, rows, Compression.NONE);
    }

    /** Writes a file with each buffer compressed, on the terms of {@link #write(Path, ArrowStream)}. */
    public static long write(Path path, ArrowStream rows, Compression compression) {
        try {
            return IpcWriters.write(
                    rows, field -> IpcFileDestination.open(requireNonNull(path, "path"), field, of(compression)));
        } catch (IOException e) {
            throw IpcErrors.io("write " + path, e);
        }
    }

    /**
     * Writes the stream format. It flushes after each batch, and leaves the output open. If the rows fail midway, the
     * bytes stop inside a message, so that no reader takes them for the whole.
     *
     * @return the number of rows
     */
    public static long write(OutputStream output, ArrowStream rows) {
        return write(output, rows, Compression.NONE);
    }

    /** Writes a stream with each buffer compressed, on the terms of {@link #write(OutputStream, ArrowStream)}. */
    public static long write(OutputStream output, ArrowStream rows, Compression compression) {
        try {
            return IpcWriters.write(
                    rows, field -> IpcStreamDestination.open(requireNonNull(output, "output"), field, of(compression)));
        } catch (IOException e) {
            throw IpcErrors.io("write the stream", e);
        }
    }

    /**
     * Returns the stream format, for a message or a cache.
     *
     * @throws ArrowException {@code ALLOC} if no array can hold it
     */
    public static byte[] toBytes(ArrowStream rows) {
        return toBytes(rows, Compression.NONE);
    }

    /** Returns the bytes of a stream with each buffer compressed, on the terms of {@link #toBytes(ArrowStream)}. */
    public static byte[] toBytes(ArrowStream rows, Compression compression) {
        try (rows) {
            return IpcWriters.toBytes(rows, of(compression));
        }
    }

    /**
     * Returns the stream format, made as it is read and with no thread, such as for the body of an HTTP request. A read
     * throws the source's exception as it is. The rows are released at the end, at a failure, or at the close.
     */
    public static InputStream asInputStream(ArrowStream rows) {
        return IpcWriters.asInputStream(rows);
    }

    /** Returns a sink for the file format. The file appears, whole, at its {@link RecordSink#finish()}. */
    public static <T> RecordSink<T> writer(Path path, ArrowCodec<T> codec) {
        return writer(path, codec, Compression.NONE);
    }

    /** Returns a sink for the file format that compresses each buffer. */
    public static <T> RecordSink<T> writer(Path path, ArrowCodec<T> codec, Compression compression) {
        try {
            return BatchingSink.of(
                    codec, IpcFileDestination.open(requireNonNull(path, "path"), fieldOf(codec), of(compression)));
        } catch (IOException e) {
            throw IpcErrors.io("write " + path, e);
        }
    }

    /**
     * Returns a sink for the stream format. It writes the schema at once, flushes after each batch, and leaves the output
     * open. After an abort the bytes stop inside a message, so that no reader takes them for the whole.
     */
    public static <T> RecordSink<T> writer(OutputStream output, ArrowCodec<T> codec) {
        return writer(output, codec, Compression.NONE);
    }

    /** Returns a sink for the stream format that compresses each buffer. */
    public static <T> RecordSink<T> writer(OutputStream output, ArrowCodec<T> codec, Compression compression) {
        try {
            return BatchingSink.of(
                    codec,
                    IpcStreamDestination.open(requireNonNull(output, "output"), fieldOf(codec), of(compression)));
        } catch (IOException e) {
            throw IpcErrors.io("write the stream", e);
        }
    }

    private static Field fieldOf(ArrowCodec<?> codec) {
        return (Field) requireNonNull(codec, "codec").field();
    }

    private static BufferCompression of(Compression compression) {
        return requireNonNull(compression, "compression").ofBuffers();
    }
}
