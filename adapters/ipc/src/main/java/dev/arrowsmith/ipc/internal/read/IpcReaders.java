package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.ipc.internal.format.Framing;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens each kind of input, and tells its format by its first bytes. */
public final class IpcReaders {
    private static final int SIGNATURE_BYTES = 2 * Integer.BYTES;

    private IpcReaders() {}

    public static ArrowStream read(Path path) {
        return isSeekable(path) ? read(WatchedFileBytes.open(path)) : read(StreamInput.open(path));
    }

    public static ArrowStream read(InputStream input) {
        return read(StreamInput.of(input));
    }

    public static @Nullable ArrowStream readOne(InputStream source) {
        StreamInput input = StreamInput.borrow(source);
        if (!input.peek(1).hasRemaining()) {
            return null;
        }
        if (isFile(input)) {
            throw new ArrowException(
                    Code.LAYOUT, "This is the file format, which ends only with its input. Use read, or send a stream");
        }
        return StreamBatches.export(input);
    }

    public static ArrowStream read(byte[] bytes) {
        return read(MemoryBytes.of(bytes));
    }

    public static IndexedBatches open(Path path) {
        return index(
                isSeekable(path)
                        ? WatchedFileBytes.open(path)
                        : StreamInput.open(path).readAll());
    }

    public static IndexedBatches map(Path path) {
        return isSeekable(path) ? index(MemoryBytes.map(path)) : open(path);
    }

    /** Returns false for a pipe, or an entry of a zip file. */
    private static boolean isSeekable(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault()) && Files.isRegularFile(path);
    }

    private static IndexedBatches index(SeekableBytes bytes) {
        try (bytes) {
            return new IndexedBatches(
                    bytes, isFile(bytes.from(0)) ? MessageIndex.ofFile(bytes) : MessageIndex.ofStream(bytes));
        }
    }

    private static ArrowStream read(SeekableBytes bytes) {
        try (bytes) {
            return isFile(bytes.from(0))
                    ? new IndexedBatches(bytes, MessageIndex.ofFile(bytes)).export()
                    : StreamBatches.export(bytes.share());
        }
    }

    private static ArrowStream read(StreamInput input) {
        boolean isFile;
        try {
            isFile = isFile(input);
        } catch (Throwable e) {
            Failures.closeAfter(e, input);
            throw e;
        }
        return isFile ? read(input.readAll()) : StreamBatches.export(input);
    }

    private static boolean isFile(MessageInput input) {
        return Framing.isFile(input.peek(SIGNATURE_BYTES));
    }
}
