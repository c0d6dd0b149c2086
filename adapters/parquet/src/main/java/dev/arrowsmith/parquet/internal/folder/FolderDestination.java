package dev.arrowsmith.parquet.internal.folder;

import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Footprint;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.Destination;
import dev.arrowsmith.parquet.internal.array.PickedRows;
import dev.arrowsmith.parquet.internal.write.FilePlan;
import dev.arrowsmith.parquet.internal.write.GroupWriter;
import dev.arrowsmith.parquet.internal.write.WriteSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes batches as new files in a folder. Rows of partitions wait in their batches, and are then written a partition at
 * a time. So there is one row group in the making and one open file, however many partitions there are.
 */
public final class FolderDestination implements Destination {
    private static final long MAX_WAITING_BYTES = 64 << 20;
    private static final int BYTES_PER_PIECE = 256;

    private final Path root;
    private final long maxHeapBytes =
            Math.min(MAX_WAITING_BYTES, Runtime.getRuntime().maxMemory() / 8);
    private final boolean partitioned;
    private final boolean checksValues;
    private final Partitioning partitioning;
    private final GroupWriter groups;
    private final FolderFiles files;

    private final List<ImportedArray> batches = new ArrayList<>();
    private final Map<Path, List<PickedRows>> waiting = new LinkedHashMap<>();
    private double waitingBytes;
    private long waitingHeapBytes;
    private long rows;

    public FolderDestination(Path root, Field schema, WriteSettings settings) {
        this.root = root;
        this.partitioned = !settings.partitionBy().isEmpty();
        this.partitioning = new Partitioning(root, schema, settings.partitionBy());
        FilePlan plan = new FilePlan(schema, partitioning.positions(), settings.forSpark());
        this.checksValues = settings.mayRefuseValuesOf(schema);
        this.groups = new GroupWriter(plan, settings);
        this.files = new FolderFiles(root, plan, settings.maxFileBytes());
        try {
            Files.createDirectories(root);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + root + ": " + e, e);
        }
    }

    @Override
    public boolean checksRows() {
        return checksValues || partitioning.hasText();
    }

    @Override
    public void check(ArrayNode row) {
        partitioning.check(GroupWriter.slice(row, 0));
        if (checksValues) {
            groups.check(row);
        }
    }

    @Override
    public void write(ImportedArray batch) throws IOException {
        ArrayNode node = batch.open(Memory.ALL, batch.field(), rows);
        rows += node.length();
        if (partitioned) {
            batches.add(batch);
            batch.retain();
            waitingBytes += Footprint.storedBytes(node);
        }
        for (long from = 0; from < node.length(); from += GroupWriter.SLICE_ROWS) {
            PickedRows slice = GroupWriter.slice(node, from);
            if (partitioned) {
                partitioning.split(slice).forEach(this::hold);
            } else {
                groups.add(slice, choiceIn(root));
            }
        }
        if (waitingBytes > MAX_WAITING_BYTES || waitingHeapBytes > maxHeapBytes) {
            writeWaiting();
        }
    }

    private void hold(Path folder, PickedRows piece) {
        waiting.computeIfAbsent(folder, key -> new ArrayList<>()).add(piece);
        waitingHeapBytes += BYTES_PER_PIECE + (long) Long.BYTES * piece.count();
    }

    private void writeWaiting() throws IOException {
        for (Map.Entry<Path, List<PickedRows>> partition : waiting.entrySet()) {
            GroupWriter.FileChoice choice = choiceIn(partition.getKey());
            for (PickedRows piece : partition.getValue()) {
                groups.add(piece, choice);
            }
            groups.endGroup(choice);
        }
        dropWaiting();
    }

    private GroupWriter.FileChoice choiceIn(Path folder) {
        return bytes -> files.fileFor(folder, bytes);
    }

    private void dropWaiting() {
        waiting.clear();
        waitingBytes = 0;
        waitingHeapBytes = 0;
        Owner.closeAll(batches);
        batches.clear();
    }

    @Override
    public void flush() throws IOException {
        writeWaiting();
        groups.endGroup(choiceIn(root));
        files.finishAll();
    }

    @Override
    public void finish() throws IOException {
        flush();
    }

    @Override
    public void abort() throws IOException {
        dropWaiting();
        files.discardAll();
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
