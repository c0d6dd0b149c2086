package dev.arrowsmith.parquet.internal.folder;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.parquet.internal.write.FilePlan;
import dev.arrowsmith.parquet.internal.write.OutgoingFile;
import dev.arrowsmith.parquet.internal.write.PendingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The unfinished files of a writer, one for each folder. Their names are new, and sort by the time of their start. */
final class FolderFiles {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The footers of unfinished files may take a sixteenth of the heap. */
    private static final long MAX_CHUNKS =
            Math.min(200_000, Runtime.getRuntime().maxMemory() / 16 / OutgoingFile.HEAP_PER_CHUNK);

    private final Path root;
    private final FilePlan plan;
    private final long maxFileBytes;
    private final UUID writer = UUID.randomUUID();
    private final Map<Path, Unfinished> files = new LinkedHashMap<>();

    private Instant lastStart = Instant.EPOCH;
    private long unfinishedChunks;
    private @Nullable Unfinished lastUsed;

    private record Unfinished(PendingFile output, OutgoingFile contents) {}

    FolderFiles(Path root, FilePlan plan, long maxFileBytes) {
        this.root = root;
        this.plan = plan;
        this.maxFileBytes = maxFileBytes;
    }

    /** Returns the file for a folder's next row group. No other stays open. */
    OutgoingFile fileFor(Path folder, long bytes) throws IOException {
        if (lastUsed != null) {
            lastUsed.output.flush();
        }
        if (unfinishedChunks > MAX_CHUNKS) {
            finishAll();
        }
        Unfinished file = files.get(folder);
        if (file != null && file.contents.size() + bytes > maxFileBytes) {
            finish(folder);
            file = null;
        }
        if (file == null) {
            file = start(folder);
            files.put(folder, file);
        }
        unfinishedChunks += plan.leafCount();
        lastUsed = file;
        return file.contents;
    }

    private Unfinished start(Path folder) throws IOException {
        Instant now = Instant.now();
        Instant earliest = lastStart.plusNanos(1000);
        lastStart = now.isAfter(earliest) ? now : earliest;
        createExactly(folder);
        PendingFile output =
                new PendingFile(folder.resolve("part-" + TIME.format(lastStart) + "-" + writer + ".parquet"));
        return new Unfinished(output, new OutgoingFile(plan, output));
    }

    /** A folder's name is its rows' value, and the disks of macOS and Windows take {@code eu} for {@code EU}. */
    private void createExactly(Path folder) throws IOException {
        Files.createDirectories(folder);
        String partition = root.relativize(folder).toString();
        String stored = folder.toRealPath(LinkOption.NOFOLLOW_LINKS).toString();
        if (!stored.endsWith(partition)) {
            throw new ArrowException(
                    Code.VALUE,
                    "This disk cannot tell the partition " + Failures.quote(partition) + " from the folder " + stored
                            + ". Spell the values alike, or partition by another column");
        }
    }

    private void finish(Path folder) throws IOException {
        Unfinished file = requireNonNull(files.get(folder));
        file.contents.finish();
        file.output.commit();
        files.remove(folder);
        unfinishedChunks -= file.contents.chunks();
    }

    void finishAll() throws IOException {
        for (Path folder : List.copyOf(files.keySet())) {
            finish(folder);
        }
    }

    void discardAll() throws IOException {
        IOException failure = null;
        for (Unfinished file : files.values()) {
            try {
                file.output.close();
            } catch (IOException e) {
                failure = requireNonNullElse(failure, e);
            }
        }
        files.clear();
        if (failure != null) {
            throw failure;
        }
    }
}
