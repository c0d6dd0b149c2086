package dev.arrowsmith.ipc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.stream.FileReplacement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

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
     * Reads either format, a batch at a time. The file is mapped and uncompressed buffers are not copied, so nobody may
     * truncate it or change it in place until the last batch is released. {@link #write(Path, ArrowStream)} does neither.
     */
    public static ArrowStream read(Path path) {
        if (Bytes.canMap(path)) {
            return read(Bytes.map(path));
        }
        return read(StreamInput.open(path));
    }

    /**
     * Reads either format, a batch at a time. The file format ends with its index, so it is first read whole into native
     * memory. The result's release closes the input, and so does a failure here.
     */
    public static ArrowStream read(InputStream input) {
        return read(new StreamInput(requireNonNull(input, "input")));
    }

    /** Reads either format, a batch at a time. Each batch is copied from the array when it is asked for. */
    public static ArrowStream read(byte[] bytes) {
        return read(Bytes.of(requireNonNull(bytes, "bytes")));
    }

    /** Opens either format for batches in any order, or for some of its columns. It maps as {@link #read(Path)} does. */
    public static ArrowFile open(Path path) {
        try (Bytes bytes =
                Bytes.canMap(path) ? Bytes.map(path) : StreamInput.open(path).readAll()) {
            return new ArrowFile(bytes);
        }
    }

    /**
     * Writes the file format, all or nothing: the rows go to a new file beside the path, which is renamed at the end.
     *
     * @return the number of rows
     */
    public static long write(Path path, ArrowStream rows) {
        return write(path, rows, Compression.NONE);
    }

    /** Does what {@link #write(Path, ArrowStream)} does, and compresses each buffer. */
    public static long write(Path path, ArrowStream rows, Compression compression) {
        try (Encoder encoder = Encoder.forFile(rows, compression)) {
            return FileReplacement.write(requireNonNull(path, "path"), file -> {
                try (OutputStream output = Files.newOutputStream(file)) {
                    return FileFormat.write(encoder, new Output(output));
                }
            });
        } catch (IOException e) {
            throw Faults.io("write " + path, e);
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

    /** Does what {@link #write(OutputStream, ArrowStream)} does, and compresses each buffer. */
    public static long write(OutputStream output, ArrowStream rows, Compression compression) {
        try (Encoder encoder = Encoder.forStream(rows, compression)) {
            return StreamFormat.write(encoder, new Output(requireNonNull(output, "output")));
        } catch (IOException e) {
            throw Faults.io("write the stream", e);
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

    /** Does what {@link #toBytes(ArrowStream)} does, and compresses each buffer. */
    public static byte[] toBytes(ArrowStream rows, Compression compression) {
        try (Encoder encoder = Encoder.forStream(rows, compression)) {
            return StreamFormat.toBytes(encoder);
        }
    }

    private static ArrowStream read(Bytes bytes) {
        try (bytes) {
            if (Framing.isFile(bytes.from(0).read(Framing.SIGNATURE_BYTES))) {
                return IndexedBatches.whole(bytes, Index.ofFile(bytes)).export();
            }
            return StreamBatches.export(bytes.share());
        }
    }

    private static ArrowStream read(StreamInput input) {
        try {
            if (!Framing.isFile(input.peek())) {
                return StreamBatches.export(input);
            }
        } catch (Throwable e) {
            Failures.closeAfter(e, input);
            throw e;
        }
        return read(input.readAll());
    }
}
