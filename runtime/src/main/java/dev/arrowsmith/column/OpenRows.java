package dev.arrowsmith.column;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.spi.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that some builders share: a batch's, a list's elements, or a dictionary's values. The latest stand in a block on
 * the heap, which spills to native memory when it is full.
 */
final class OpenRows {
    /** Enough to spread the cost of a spill, and few enough that the blocks of a record stay in the cache. */
    private static final int BLOCK = 512;

    private static final int FIRST_BLOCK = 16;

    /** A guess is trusted up to this many values for each row of the batch, in case the first lists are unusually long. */
    private static final int GUESSED_VALUES_PER_ROW = 16;

    final RootBuilder batch;
    final ColumnBuilder top;

    /** The rows before the block. */
    long spilled;

    /** The rows in the block that have been opened. */
    int count;

    int capacity;

    private final List<ColumnBuilder> builders = new ArrayList<>();
    private final @Nullable ColumnBuilder owner;
    private long room;
    private boolean guessed;

    /** Makes the builders of a column whose rows are not those of its {@code owner}. */
    OpenRows(RootBuilder batch, Column column, @Nullable ColumnBuilder owner) {
        this.batch = batch;
        this.owner = owner;
        batch.add(this);
        this.top = Builders.of(column, this, owner);
    }

    void add(ColumnBuilder builder) {
        builders.add(builder);
    }

    long total() {
        return spilled + count;
    }

    int next() {
        if (count == capacity) {
            makeRoom();
        }
        return count++;
    }

    int nextBlock(long wanted) {
        spill();
        int length = (int) Math.min(wanted, BLOCK);
        if (length > capacity) {
            resize(length);
        }
        count = length;
        return length;
    }

    /** A block starts small, so that a small batch pays for a small one. */
    void makeRoom() {
        if (capacity < BLOCK) {
            resize(Math.clamp(4L * capacity, FIRST_BLOCK, BLOCK));
        } else {
            spill();
        }
    }

    private void resize(int length) {
        for (ColumnBuilder builder : builders) {
            builder.resize(length);
        }
        capacity = length;
    }

    /** Moves the block to native memory. Only the first step can fail, and it may be repeated. */
    void spill() {
        if (count == 0) {
            return;
        }
        top.padTo(count);
        for (int i = 0; i < builders.size(); i++) {
            builders.get(i).store();
        }
        for (int i = 0; i < builders.size(); i++) {
            builders.get(i).keep(0);
        }
        spilled += count;
        count = 0;
    }

    /** Makes room in a buffer for this many rows, and for those that are likely to follow. */
    void reserve(Buffer buffer, long rows, int width) {
        batch.requireUsable();
        if (width == 0 ? Bits.bytesFor(rows) > buffer.capacity() : rows > buffer.capacity() / width) {
            buffer.reserve(width == 0 ? Bits.bytesFor(roomFor(rows)) : roomFor(rows), Math.max(width, 1));
        }
    }

    /** Returns how many rows are worth room once this many need it. */
    long roomFor(long needed) {
        if (needed > room) {
            room = batch.isFinishing() ? needed : plan(needed);
        }
        return room;
    }

    private long plan(long needed) {
        long expected = expected();
        if (expected >= needed && isCertain()) {
            return expected;
        }
        if (expected < needed || expected > Math.max(2 * needed, GUESSED_VALUES_PER_ROW * batch.expectedRows())) {
            return 2 * needed;
        }
        // A guess that fell short must not do so again and again.
        long planned = guessed ? Math.max(expected, needed + needed / 4) : expected;
        guessed = true;
        return planned;
    }

    long expected() {
        return owner == null ? batch.expectedRows() : owner instanceof ListBuilder lists ? lists.expectedElements() : 0;
    }

    boolean isCertain() {
        return owner == null ? batch.isCertain() : owner instanceof ListBuilder lists && lists.knowsElements();
    }

    void truncate(long length) {
        top.truncate(length);
        count = Math.clamp(length - spilled, 0, count);
        spilled = Math.min(spilled, length);
    }

    ArraySpec finish() {
        spill();
        return top.finish(spilled);
    }

    void clear() {
        for (int i = 0; i < builders.size(); i++) {
            builders.get(i).clear();
        }
        spilled = room = count = 0;
        guessed = false;
    }
}
