package dev.arrowsmith.internal.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Hands out aligned blocks with arbitrary contents, and counts them against the limit. */
public final class Allocator {
    /** More than any machine has, and small enough that arithmetic on a size cannot overflow. */
    public static final long MAX_BYTES = 1L << 48;

    private static final String LIMIT_PROPERTY = "arrowsmith.memory.limit";
    private static final long HUGE_BLOCK = 32 << 20;
    private static final boolean SUPPORTED_HOST =
            ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN && ADDRESS.byteSize() == Long.BYTES;

    private static final AtomicLong LIVE = new AtomicLong();
    private static volatile @Nullable Allocator configured;
    private static volatile @Nullable Runnable observer;

    private final long limit = Settings.bytes(LIMIT_PROPERTY, MAX_BYTES);
    private final BlockCache cache = new BlockCache(Settings.bytes("arrowsmith.memory.cache", 256 << 20));

    private Allocator() {}

    /**
     * Returns a block of at least {@code bytes}. It may be a reused one of up to twice that size, or a little over it
     * where huge pages make fresh memory cheap.
     */
    public static Block allocate(long bytes) {
        return instance().allocate(bytes, bytes < HUGE_BLOCK ? 2 : 1.02);
    }

    /** Returns a block with no spare room beyond its padding. */
    public static Block allocateExact(long bytes) {
        return instance().allocate(bytes, 1);
    }

    public static void free(Block block) {
        LIVE.addAndGet(-block.size());
        instance().cache.keepOrFree(block);
    }

    /** Stops counting a block that {@link #freeUncounted} frees later. */
    public static void uncount(Block block) {
        LIVE.addAndGet(-block.size());
    }

    public static void freeUncounted(Block block) {
        Libc.free(block.origin());
    }

    /** Counts memory of another's making that we hold, until {@link #unreserve}. */
    public static void reserve(long bytes) {
        instance().count(bytes);
    }

    public static void unreserve(long bytes) {
        LIVE.addAndGet(-bytes);
    }

    public static long liveBytes() {
        return LIVE.get();
    }

    static long limit() {
        return instance().limit;
    }

    public static long cachedBytes() {
        return instance().cache.bytes();
    }

    public static void trim() {
        instance().cache.clear();
    }

    /** Runs an action before each allocation, so that a test can make any one of them fail. */
    public static void beforeEachAllocation(@Nullable Runnable action) {
        observer = action;
    }

    /** Not a static initializer, whose failure would hide the message about a bad property or host. */
    private static Allocator instance() {
        Allocator allocator = configured;
        return allocator != null ? allocator : configure();
    }

    private static synchronized Allocator configure() {
        if (!SUPPORTED_HOST) {
            throw new ArrowException(Code.ENDIAN, "Arrowsmith needs a little-endian 64-bit host");
        }
        Allocator allocator = configured;
        if (allocator == null) {
            allocator = new Allocator();
            configured = allocator;
        }
        return allocator;
    }

    private Block allocate(long bytes, double slack) {
        Runnable action = observer;
        if (action != null) {
            action.run();
        }
        if (bytes < 0 || bytes > MAX_BYTES) {
            throw refusal(bytes, "no machine has that much");
        }
        long size = Memory.padded(Math.max(bytes, 1));
        count(size);
        try {
            Block reused = size < BlockCache.MIN_BLOCK ? null : reuse(size, slack);
            return reused != null ? reused : fresh(size);
        } catch (Throwable e) {
            LIVE.addAndGet(-size);
            throw e;
        }
    }

    private void count(long size) {
        if (!tryCount(size)) {
            throw refusal(size, LIVE.get() + " are live, and " + LIMIT_PROPERTY + " is " + limit);
        }
    }

    private boolean tryCount(long size) {
        long live;
        do {
            live = LIVE.get();
            if (size > limit - live) {
                return false;
            }
        } while (!LIVE.compareAndSet(live, live + size));
        return true;
    }

    private @Nullable Block reuse(long size, double slack) {
        Block block = cache.take(size, (long) (size * slack));
        if (block == null || tryCount(block.size() - size)) {
            return block;
        }
        cache.keepOrFree(block);
        return null;
    }

    private Block fresh(long size) {
        long origin = Libc.malloc(size + Memory.ALIGNMENT);
        if (origin == 0) {
            cache.clear();
            origin = Libc.malloc(size + Memory.ALIGNMENT);
        }
        if (origin == 0) {
            throw refusal(size, "the system has no more");
        }
        try {
            if (size >= HUGE_BLOCK) {
                Libc.adviseHugePages(origin, size);
            }
            return new Block(origin, Memory.padded(origin), size);
        } catch (Throwable e) {
            Libc.free(origin);
            throw e;
        }
    }

    private static ArrowException refusal(long bytes, String cause) {
        return new ArrowException(
                Code.ALLOC, "Cannot allocate " + Long.toUnsignedString(bytes) + " bytes of native memory: " + cause);
    }
}
