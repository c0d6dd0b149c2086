package dev.arrowsmith.array;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.schema.Kind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** What the writers of all kinds share. */
abstract class Rank1Writer {
    private final long length;
    private final ArrayBuilder builder;
    private final Arena arena = Arena.ofConfined();
    private final MemorySegment segment;
    private final LeakTracker leaks;

    Rank1Writer(Kind kind, long length) {
        if (length < 0) {
            throw new IllegalArgumentException("The length is " + length + ", but must not be negative");
        }
        this.length = length;
        this.builder = new ArrayBuilder(kind, length);
        this.segment = builder.values()
                .segment(builder.byteSize())
                .reinterpret(arena, null)
                .fill((byte) 0);
        this.leaks = LeakTracker.watch(this, "Writer");
    }

    /** Makes a value null, until it is set again. */
    public void setNull(long index) {
        builder.setNull(checked(index));
    }

    /** Returns the values, which may be written until this writer exports or closes. Booleans are bits. */
    public MemorySegment segment() {
        requireOpen();
        return segment;
    }

    /** Returns the array, without a copy, and closes this writer and its segment. */
    public ArrowData export() {
        requireOpen();
        arena.close();
        leaks.close();
        try (builder) {
            // The segment may have been written where a value is null.
            for (long i = 0; builder.validity().nullCount() > 0 && i < length; i++) {
                if (builder.validity().isNull(i)) {
                    builder.setNull(i);
                }
            }
            return builder.exportFlat(length);
        }
    }

    /** Frees the values, unless they were exported. It is idempotent. */
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
            leaks.close();
            builder.close();
        }
    }

    /** Returns the buffer for a value that is about to be set. */
    final Buffer valuesFor(long index) {
        builder.validity().setValid(checked(index));
        return builder.values();
    }

    private long checked(long index) {
        requireOpen();
        return Objects.checkIndex(index, length);
    }

    private void requireOpen() {
        if (!segment.scope().isAlive()) {
            throw Failures.closed("Writer");
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("A Writer belongs to the thread that created it");
        }
    }
}
