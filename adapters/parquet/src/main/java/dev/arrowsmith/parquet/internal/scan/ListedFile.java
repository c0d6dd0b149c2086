package dev.arrowsmith.parquet.internal.scan;

import dev.arrowsmith.parquet.internal.format.FileBytes;
import dev.arrowsmith.parquet.internal.format.HiveNames;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A file that is not open yet, with the partitions that its folders name. */
public record ListedFile(Supplier<FileBytes> bytes, List<HiveNames.Partition> partitions) {
    public static ListedFile of(byte[] bytes) {
        return new ListedFile(() -> FileBytes.of(bytes), List.of());
    }

    /** Returns the files in the order given, and those of a folder in the order of their names. */
    public static List<ListedFile> of(List<Path> paths) {
        List<ListedFile> files = new ArrayList<>();
        for (Path path : paths) {
            try {
                add(path, List.of(), new HashSet<>(), files);
            } catch (IOException e) {
                throw FileBytes.unreadable(path, e);
            }
        }
        return files;
    }

    private static void add(Path path, List<HiveNames.Partition> partitions, Set<Path> above, List<ListedFile> files)
            throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (attributes.isRegularFile()) {
            files.add(new ListedFile(() -> FileBytes.open(path), partitions));
            return;
        }
        if (!attributes.isDirectory()) {
            throw new FileSystemException(path.toString(), null, "Not a regular file or a folder");
        }
        // The folder that was given is no partition of itself.
        List<HiveNames.Partition> below = above.isEmpty() ? partitions : extended(partitions, name(path));
        Path real = path.toRealPath();
        if (!above.add(real)) {
            throw new FileSystemException(path.toString(), null, "A link leads back to a folder above it");
        }
        for (Path entry : visibleEntries(path)) {
            add(entry, below, above, files);
        }
        above.remove(real);
    }

    /** Hidden names go first, as a writer may rename such a file at any moment. */
    private static List<Path> visibleEntries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !HiveNames.isHidden(name(entry)))
                    .sorted(Comparator.comparing(ListedFile::name))
                    .toList();
        }
    }

    private static List<HiveNames.Partition> extended(List<HiveNames.Partition> partitions, String folder) {
        HiveNames.Partition last = HiveNames.parse(folder);
        return last == null
                ? partitions
                : Stream.concat(
                                partitions.stream()
                                        .filter(other -> !other.column().equals(last.column())),
                                Stream.of(last))
                        .toList();
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
