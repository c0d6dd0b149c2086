package dev.arrowsmith.internal.array;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.Supplier;

/** Owns what a view reads. Every segment of the view has this scope, so none can touch memory after the close. */
public final class ViewScope implements AutoCloseable {
    private final Arena arena;
    private final MemorySegment space;
    private final ImportedArray array;
    /** The array, and what was converted from it. */
    private final BufferSet memory = new BufferSet();

    private final LeakTracker leaks = LeakTracker.watch(this, "view");

    @SuppressWarnings("MustBeClosedChecker") // This object's own close() does.
    private ViewScope(ImportedArray array, boolean shared) {
        this.array = array;
        this.arena = shared ? Arena.ofShared() : Arena.ofConfined();
        this.space = Memory.ALL.reinterpret(arena, null);
        memory.borrow(array);
    }

    /** Takes data over and makes a view of it, which owns the scope. Failure releases the data. */
    public static <V> V open(ArrowData data, boolean shared, Function<ViewScope, V> view) {
        ViewScope scope = null;
        try (ImportedArray array = NativeData.takeOver(data)) {
            scope = new ViewScope(array, shared);
            return view.apply(scope);
        } catch (Throwable e) {
            Failures.closeAfter(e, scope);
            throw e;
        }
    }

    public Field field() {
        return array.field();
    }

    /** Opens the array by a field that equals {@link #field()}. */
    public ArrayNode root(Field field) {
        return root(field, 0);
    }

    /** Opens the array, whose errors count rows from {@code firstRow}. */
    public ArrayNode root(Field field, long firstRow) {
        return array.open(space, field, firstRow);
    }

    /** Takes a converted column over, and opens it under this scope. */
    public synchronized ArrayNode keep(ImportedArray column) {
        try (column) {
            requireOpen();
            memory.borrow(column);
            return column.open(space, column.field(), 0);
        }
    }

    /** Moves a segment of this scope to an arena, which shares the memory until it closes. */
    public synchronized MemorySegment lend(MemorySegment segment, Arena borrower) {
        requireOpen();
        MemorySegment lent;
        memory.retain();
        try {
            lent = segment.reinterpret(borrower, _ -> memory.close());
        } catch (Throwable e) {
            memory.close();
            throw e;
        }
        return lent.asReadOnly();
    }

    public void requireOpen() {
        if (!space.scope().isAlive()) {
            throw closed();
        }
    }

    /** Runs a read, and reports a close that it meets as {@code STATE}. */
    public <T> T read(Supplier<T> read) {
        requireOpen();
        if (!space.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("A view belongs to the thread that opened it. Use sharedView");
        }
        try {
            return read.get();
        } catch (IllegalStateException e) {
            throw explain(e);
        }
    }

    /** Returns {@code STATE} in place of the exception of a closed segment. Any other stays as it is. */
    public RuntimeException explain(IllegalStateException e) {
        return space.scope().isAlive() ? e : closed();
    }

    @Override
    public synchronized void close() {
        if (arena.scope().isAlive()) {
            arena.close();
            leaks.close();
            memory.close();
        }
    }

    private static ArrowException closed() {
        return Failures.closed("view");
    }
}
