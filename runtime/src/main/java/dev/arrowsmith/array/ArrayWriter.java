package dev.arrowsmith.array;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** What the writers of all kinds and ranks share. Above rank 1 they fill a row-major tensor. */
abstract class ArrayWriter {
    private final Field field;
    private final long[] shape;
    private final long length;
    private final ArrayBuilder builder;
    private final Arena arena = Arena.ofConfined();
    private final MemorySegment segment;
    private final LeakTracker leaks;

    ArrayWriter(Kind kind, long... shape) {
        for (long size : shape) {
            if (size < 0) {
                throw new IllegalArgumentException("The length is " + size + ", but must not be negative");
            }
        }
        this.field = shape.length == 1 ? ArrayBuilder.flatField(kind, shape) : ArrayBuilder.tensorField(kind, shape);
        this.shape = shape;
        this.length = Exports.size(shape);
        this.builder = new ArrayBuilder(kind, length);
        this.segment = builder.values()
                .segment(builder.byteSize())
                .reinterpret(arena, null)
                .fill((byte) 0);
        this.leaks = LeakTracker.watch(this, "Writer");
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
            return builder.export(field, shape[0]);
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

    final void nullify(long index) {
        builder.setNull(checked(index));
    }

    final long position(long i, long j) {
        return Objects.checkIndex(i, shape[0]) * shape[1] + Objects.checkIndex(j, shape[1]);
    }

    final long position(long i, long j, long k) {
        return position(i, j) * shape[2] + Objects.checkIndex(k, shape[2]);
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
