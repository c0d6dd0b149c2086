package dev.arrowsmith.internal.stream;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file all or nothing. The old one is never written to, so whoever has it open or mapped keeps it whole. */
public final class FileReplacement {
    /** Fills an empty file, and returns its rows. */
    public interface Writer {
        long write(Path file) throws IOException;
    }

    private FileReplacement() {}

    /** Keeps the old file's permissions. A link stays, and the file that it points to is replaced. */
    public static long write(Path path, Writer writer) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            throw new FileSystemException(path.toString(), null, "Not a regular file");
        }
        Path target = exists ? path.toRealPath() : path.toAbsolutePath();
        Path temporary = Files.createFile(target.resolveSibling(".arrowsmith-" + UUID.randomUUID() + ".tmp"));
        Closeable cleanUp = () -> Files.deleteIfExists(temporary);
        try (cleanUp) {
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && old != null) {
                Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
            }
            long rows = writer.write(temporary);
            // Or a power cut could leave the new name with no contents.
            try (FileChannel file = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                file.force(/* metaData= */ false);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            return rows;
        }
    }
}
