package dev.arrowsmith.ipc.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A file that others may write to. Its size and time are compared after each read, so all that is handed on is of the
 * one version that was opened. To rename another file over it changes nothing here.
 */
final class WatchedFileBytes extends SeekableBytes {
    // Small reads are served from a larger one, which grows while they follow each other.
    private static final int MIN_WINDOW = 4 << 10;
    private static final int MAX_WINDOW = 256 << 10;
    private static final int MAX_SMALL_READ = 32 << 10;

    private static final int MAX_READ = 1 << 30;

    /** The tick of the clock that Linux stamps files with, at its slowest. */
    private static final Duration TICK = Duration.ofMillis(10);

    private final Path path;
    private final BasicFileAttributes opened;
    private final long size;
    private FileChannel file;
    private byte[] window = {};
    private long windowStart;
    private long windowEnd;

    private WatchedFileBytes(Path path, FileChannel file) throws IOException {
        this.path = path;
        this.file = file;
        this.opened = Files.readAttributes(path, BasicFileAttributes.class);
        this.size = file.size();
        awaitNextTick();
    }

    static WatchedFileBytes open(Path path) {
        FileChannel file = null;
        try {
            file = FileChannel.open(path);
            return new WatchedFileBytes(path, file);
        } catch (Throwable e) {
            Failures.closeAfter(e, file);
            throw e instanceof IOException failure ? IpcErrors.io("read " + path, failure) : Failures.unchecked(e);
        }
    }

    /** A write within the tick of the last one would leave the file's time as it is. One read cannot mix versions. */
    private void awaitNextTick() {
        Duration age = Duration.between(opened.lastModifiedTime().toInstant(), Instant.now());
        if (size > MIN_WINDOW && !age.isNegative() && age.compareTo(TICK) < 0) {
            long end = System.nanoTime() + TICK.minus(age).toNanos();
            while (end - System.nanoTime() > 0) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
        }
    }

    @Override
    long size() {
        return size;
    }

    @Override
    synchronized void copy(long position, MemorySegment target) {
        long length = target.byteSize();
        if (position < windowStart || position + length > windowEnd) {
            if (length > MAX_SMALL_READ) {
                read(position, target);
                return;
            }
            moveWindow(position, length);
        }
        MemorySegment.copy(window, (int) (position - windowStart), target, JAVA_BYTE, 0, (int) length);
    }

    private void moveWindow(long position, long needed) {
        boolean follows = position >= windowStart && position <= windowEnd;
        long wanted = Math.clamp(follows ? 2 * (windowEnd - windowStart) : 0, MIN_WINDOW, MAX_WINDOW);
        int count = (int) Math.min(Math.max(wanted, needed), size - position);
        if (window.length < count) {
            window = new byte[count];
        }
        windowEnd = windowStart;
        read(position, MemorySegment.ofArray(window).asSlice(0, count));
        windowStart = position;
        windowEnd = position + count;
    }

    private void read(long position, MemorySegment target) {
        try {
            reopenIfInterrupted();
            for (long done = 0; done < target.byteSize(); ) {
                MemorySegment rest = target.asSlice(done, Math.min(MAX_READ, target.byteSize() - done));
                int count = file.read(rest.asByteBuffer(), position + done);
                if (count < 0) {
                    throw changed();
                }
                done += count;
            }
            BasicFileAttributes now = attributesIfSameFile();
            boolean unchanged = now == null
                    ? file.size() == size
                    : now.size() == size && now.lastModifiedTime().equals(opened.lastModifiedTime());
            if (!unchanged) {
                throw changed();
            }
        } catch (IOException e) {
            throw IpcErrors.io("read " + path, e);
        }
    }

    /** An interrupt closes the channel, which must not fail the other threads that read this file. */
    private void reopenIfInterrupted() throws IOException {
        if (!file.isOpen()) {
            FileChannel again = FileChannel.open(path);
            if (attributesIfSameFile() == null) {
                again.close();
                throw changed();
            }
            file = again;
        }
    }

    /** Returns null if the path now leads to another file, or to none. Where files have no key, their birth tells. */
    private @Nullable BasicFileAttributes attributesIfSameFile() {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            boolean same = opened.fileKey() != null
                    ? opened.fileKey().equals(now.fileKey())
                    : opened.creationTime().equals(now.creationTime());
            return same ? now : null;
        } catch (IOException gone) {
            return null;
        }
    }

    private ArrowException changed() {
        return new ArrowException(
                Code.STREAM,
                path
                        + " changed while it was being read. Read it again, and have its writer rename a new file over"
                        + " it");
    }

    @Override
    protected synchronized void dispose() {
        try {
            file.close();
        } catch (IOException e) {
            throw IpcErrors.io("close " + path, e);
        }
    }
}
