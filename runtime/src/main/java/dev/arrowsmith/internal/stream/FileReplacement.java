package dev.arrowsmith.internal.stream;

import dev.arrowsmith.internal.error.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * Writes a file all or nothing. The old one is never written to, so whoever has it open or mapped keeps it whole. The
 * new one gets its owner, group and permissions. A link stays, and the file that it points to is replaced or created.
 */
public final class FileReplacement implements Closeable {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    private final Path target;
    private final Path temporary;

    private FileReplacement(Path target) {
        this.target = target;
        this.temporary = target.resolveSibling(".arrowsmith-" + UUID.randomUUID() + ".tmp");
    }

    /** Creates an empty file beside the path, for the caller to fill, commit and close. */
    public static FileReplacement begin(Path path) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            throw new FileSystemException(path.toString(), null, "Not a regular file");
        }
        FileReplacement replacement = new FileReplacement(exists ? path.toRealPath() : followLinks(path));
        try {
            UnfinishedFiles.add(replacement.temporary);
            if (exists) {
                FileAccess.createLike(replacement.target, replacement.temporary);
            } else {
                Files.createFile(replacement.temporary);
            }
            return replacement;
        } catch (Throwable e) {
            Failures.closeAfter(e, replacement);
            throw e;
        }
    }

    public Path temporary() {
        return temporary;
    }

    /** Gives the filled file its name. Once this returns, both survive a power cut. */
    public void commit() throws IOException {
        try (FileChannel file = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
            file.force(/* metaData= */ true);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        syncFolder();
    }

    /** Removes the new file unless it was committed. It is idempotent. */
    @Override
    public void close() throws IOException {
        try {
            Files.deleteIfExists(temporary);
        } finally {
            UnfinishedFiles.remove(temporary);
        }
    }

    @SuppressWarnings("EmptyCatch")
    private void syncFolder() {
        try (FileChannel folder = FileChannel.open(target.resolveSibling("."))) {
            folder.force(/* metaData= */ true);
        } catch (IOException | UnsupportedOperationException e) {
            // Windows and some mounts cannot sync a folder, and the file is replaced by now.
        }
    }

    private static Path followLinks(Path path) throws IOException {
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemLoopException(path.toString());
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }
}
