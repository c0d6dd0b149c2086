package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.internal.stream.FileReplacement;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A hidden file that gets its name once it is whole. It is open only from a write to the next flush. */
public final class PendingFile extends OutputStream {
    static final int BUFFER_BYTES = 1 << 16;

    private final FileReplacement replacement;
    private @Nullable OutputStream open;

    public PendingFile(Path path) throws IOException {
        this.replacement = FileReplacement.begin(path);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b});
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        if (open == null) {
            open = new BufferedOutputStream(
                    Files.newOutputStream(replacement.temporary(), StandardOpenOption.APPEND), BUFFER_BYTES);
        }
        open.write(bytes, from, count);
    }

    @Override
    public void flush() throws IOException {
        try (OutputStream _ = open) {
            open = null;
        }
    }

    public void commit() throws IOException {
        flush();
        replacement.commit();
        replacement.close();
    }

    /** Removes the file unless it was committed. */
    @Override
    public void close() throws IOException {
        try (replacement) {
            flush();
        }
    }
}
