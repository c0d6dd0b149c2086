package dev.arrowsmith.internal.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps freed blocks, because fresh pages cost several times as much as the copy into them. While it holds any, a thread
 * waits to give them back once they lie idle, as they do for good when an application is undeployed.
 */
final class BlockCache implements Runnable {
    /** Below this, {@code malloc} reuses memory well enough. */
    static final long MIN_BLOCK = 16 << 10;

    private static final int MAX_BLOCKS = 512;
    private static final long IDLE_MILLIS = 5000;

    private final long limit;
    /** Oldest first. */
    private final List<Block> blocks = new ArrayList<>(MAX_BLOCKS);

    private long bytes;
    private boolean watched;
    private boolean used;

    BlockCache(long limit) {
        this.limit = limit;
    }

    /** Removes and returns the smallest block within the bounds, the newest among equals. */
    synchronized @Nullable Block take(long minSize, long maxSize) {
        int best = -1;
        for (int i = blocks.size() - 1; i >= 0 && maxSize >= minSize; i--) {
            long size = blocks.get(i).size();
            if (size >= minSize && size <= maxSize) {
                best = i;
                maxSize = size - 1;
            }
        }
        return best < 0 ? null : remove(best);
    }

    /** Keeps a block, at the cost of the oldest ones, or frees it. */
    void keepOrFree(Block block) {
        if (block.size() < MIN_BLOCK || block.size() > limit) {
            Libc.free(block.origin());
            return;
        }
        synchronized (this) {
            while (bytes + block.size() > limit || blocks.size() == MAX_BLOCKS) {
                Libc.free(remove(0).origin());
            }
            blocks.add(block);
            bytes += block.size();
            used = true;
            if (!watched) {
                watch();
            }
        }
    }

    private void watch() {
        try {
            Thread watcher = new Thread(null, this, "arrowsmith-cache", 0, /* inheritInheritableThreadLocals= */ false);
            watcher.setDaemon(true);
            watcher.setContextClassLoader(null);
            watcher.start();
            watched = true;
        } catch (Throwable noRoomForAThread) {
            clear();
        }
    }

    @Override
    public synchronized void run() {
        try {
            while (used) {
                used = false;
                wait(IDLE_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            watched = false;
            clear();
        }
    }

    synchronized void clear() {
        while (!blocks.isEmpty()) {
            Libc.free(remove(blocks.size() - 1).origin());
        }
    }

    synchronized long bytes() {
        return bytes;
    }

    private Block remove(int index) {
        Block block = blocks.remove(index);
        bytes -= block.size();
        return block;
    }
}
