package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.Destination;
import dev.arrowsmith.internal.stream.NativeStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Set;

/** Writes batches as one file. */
public final class FileDestination implements Destination {
    private final String name;
    private final WriteSettings settings;
    private final boolean checksRows;
    private final GroupWriter groups;
    private final OutputStream out;
    private final OutgoingFile file;
    private long rows;

    private interface Opener {
        OutputStream open() throws IOException;
    }

    /** The schema is checked before the output is touched. */
    private FileDestination(String name, Field schema, WriteSettings settings, Opener opener) {
        if (!settings.partitionBy().isEmpty() || settings.maxFileBytes() != WriteSettings.NO_LIMIT) {
            throw new IllegalArgumentException(
                    "partitionBy and maxFileBytes are for a folder. Use Parquet.folderWriter");
        }
        FilePlan plan = new FilePlan(schema, Set.of(), settings.forSpark());
        this.name = name;
        this.settings = settings;
        this.checksRows = settings.mayRefuseValuesOf(schema);
        this.groups = new GroupWriter(plan, settings);
        try {
            this.out = opener.open();
        } catch (IOException e) {
            throw failed(e);
        }
        this.file = new OutgoingFile(plan, out);
    }

    public static FileDestination of(Path path, Field schema, WriteSettings settings) {
        return new FileDestination(path.toString(), schema, settings, () -> new PendingFile(path));
    }

    public static FileDestination of(OutputStream out, Field schema, WriteSettings settings) {
        return new FileDestination(
                "the output", schema, settings, () -> new BufferedOutputStream(out, PendingFile.BUFFER_BYTES));
    }

    /** Writes and closes a stream, and finishes only if all of that succeeds. Returns the number of rows. */
    public long writeAll(NativeStream stream) {
        try {
            try (stream) {
                for (ImportedArray batch = stream.lendNext(); batch != null; batch = stream.lendNext()) {
                    write(batch);
                }
            }
            finish();
            return rows;
        } catch (IOException e) {
            Failures.closeAfter(e, this::abort);
            throw failed(e);
        } catch (Throwable e) {
            Failures.closeAfter(e, this::abort);
            throw e;
        }
    }

    @Override
    public boolean checksRows() {
        return checksRows;
    }

    @Override
    public void check(ArrayNode row) {
        groups.check(row);
    }

    @Override
    public void write(ImportedArray batch) throws IOException {
        ArrayNode node = batch.open(Memory.ALL, batch.field(), rows);
        file.requireRoomFor(node.length() / settings.rowGroupRows());
        for (long from = 0; from < node.length(); from += GroupWriter.SLICE_ROWS) {
            groups.add(GroupWriter.slice(node, from), bytes -> file);
        }
        rows += node.length();
    }

    @Override
    public void flush() throws IOException {
        groups.endGroup(bytes -> file);
        out.flush();
    }

    @Override
    public void finish() throws IOException {
        groups.endGroup(bytes -> file);
        file.finish();
        if (out instanceof PendingFile pending) {
            pending.commit();
        }
    }

    /** An output that is left without its footer is no Parquet to any reader. */
    @Override
    public void abort() throws IOException {
        if (out instanceof PendingFile pending) {
            pending.close();
        }
    }

    private UncheckedIOException failed(IOException cause) {
        return new UncheckedIOException("Cannot write " + name + ": " + cause, cause);
    }

    @Override
    public String toString() {
        return name;
    }
}
