package dev.arrowsmith.array;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A segment of the user's that is exported in place. Holding it keeps an automatic arena from freeing it. */
final class UserMemory extends Owner {
    private final MemorySegment values;
    private final long length;
    /** Set once the export has succeeded. */
    private @Nullable Runnable onRelease;

    private UserMemory(Kind kind, MemorySegment values) {
        require(requireNonNull(values, "values").isNative(), "lies on the heap, where it can move. Use export");
        Thread another =
                Thread.ofPlatform().inheritInheritableThreadLocals(false).unstarted(() -> {});
        require(values.isAccessibleBy(another), "is confined, but any thread may release it. Use a shared arena");
        require(values.scope().isAlive(), "is closed");
        require(
                (values.address() | values.byteSize()) % kind.width == 0,
                "has an address or size that is no multiple of " + kind.width + " bytes");
        this.values = values;
        this.length = values.byteSize() / kind.width;
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException("The segment " + problem);
        }
    }

    static ArrowData vector(Kind kind, MemorySegment values, Runnable onRelease) {
        try (UserMemory memory = new UserMemory(kind, values)) {
            return memory.export(ArrayBuilder.flatField(kind, memory.length), memory.length, onRelease);
        }
    }

    static ArrowData tensor(Kind kind, MemorySegment values, Runnable onRelease, long... shape) {
        try (UserMemory memory = new UserMemory(kind, values)) {
            Exports.requireSize(memory.length, shape);
            return memory.export(ArrayBuilder.tensorField(kind, shape), shape[0], onRelease);
        }
    }

    private ArrowData export(Field field, long rows, Runnable action) {
        requireNonNull(action, "onRelease");
        long address = length == 0 ? ArraySpec.EMPTY : values.address();
        ArrowData data = ArrayBuilder.export(field, rows, ArraySpec.of(length, 0, 0, address), this);
        onRelease = action;
        return data;
    }

    @Override
    protected void dispose() {
        try {
            if (onRelease != null) {
                onRelease.run();
            }
        } catch (Throwable e) {
            report(e);
        }
    }

    /** Whoever released last has nothing to do with the failure, and may be native code. */
    @SuppressWarnings("EmptyCatch")
    private static void report(Throwable failure) {
        try {
            System.getLogger("dev.arrowsmith").log(System.Logger.Level.WARNING, "An onRelease action failed", failure);
        } catch (Throwable noRoom) {
            // The heap is full.
        }
    }
}
