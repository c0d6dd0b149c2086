package dev.arrowsmith.internal.text;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds the current store and the generation of its handles. Every change either edits the store or builds another,
 * and takes effect only once nothing can fail.
 */
public final class NativeStringColumn extends TextReader implements StringColumn {
    static final Field FIELD = Field.of("U").withNullable(true);

    private final LeakTracker leaks = LeakTracker.watch(this, "StringColumn");
    private final StoreSlot slot;
    private long generation;

    private NativeStringColumn(Store store) {
        this.slot = new StoreSlot(store);
    }

    public static StringColumn create() {
        return new NativeStringColumn(Store.empty());
    }

    public static StringColumn of(@Nullable String[] values) {
        return new NativeStringColumn(Edit.build(edit -> Appends.values(edit, values)));
    }

    public static StringColumn ofHandles(List<Handle> handles) {
        return new NativeStringColumn(HandleCopy.of(handles.toArray(new Handle[0]), null));
    }

    public static StringColumn importColumn(ArrowData data) {
        try (ImportedArray array = NativeData.takeOver(data)) {
            return read(matchOf(array), array.open());
        }
    }

    public static StringColumn read(Match match, ArrayNode node) {
        return new NativeStringColumn(Edit.build(edit -> Copies.array(edit, match, node)));
    }

    private static Match matchOf(ImportedArray array) {
        return Match.of(array.field(), array.field().name());
    }

    /** Describes the rows for an export, whose buffers then keep them as they are. */
    public ArraySpec lendTo(BufferSet buffers) {
        try (Store shared = share()) {
            buffers.borrow(shared);
            return shared.seal();
        }
    }

    @Override
    Strings strings() {
        return slot.get().strings;
    }

    long generation() {
        slot.get();
        return generation;
    }

    /** Returns the store with a reference for the caller. */
    Store share() {
        return slot.share();
    }

    /** Installs rows that are not the old ones in their old places. */
    private void replaceRows(Store next) {
        slot.install(next);
        generation++;
    }

    private void edit(Consumer<Edit> change) {
        try (Edit edit = new Edit(slot.get())) {
            change.accept(edit);
            commit(edit);
        }
    }

    private void commit(Edit edit) {
        Store next = edit.commit();
        if (next != edit.base) {
            slot.install(next);
        }
    }

    private NativeStringColumn other(StringColumn column, String name) {
        if (requireNonNull(column, name) == this) {
            throw new IllegalArgumentException("The " + name + " must be another column");
        }
        return (NativeStringColumn) column;
    }

    @Override
    public StringColumn copy() {
        return slice(0, size());
    }

    @Override
    public StringColumn slice(long from, long to) {
        try (Store source = share()) {
            Objects.checkFromToIndex(from, to, source.strings.size);
            return new NativeStringColumn(Edit.build(edit -> Copies.rows(edit, source.strings, from, to)));
        }
    }

    @Override
    public void sliceInto(long from, long to, StringColumn target) {
        try (Store source = share()) {
            Objects.checkFromToIndex(from, to, source.strings.size);
            NativeStringColumn column = other(target, "target");
            column.edit(edit -> {
                edit.restart();
                Copies.rows(edit, source.strings, from, to);
            });
            column.generation++;
        }
    }

    @Override
    public StringColumn filter(LongPredicate keep) {
        requireNonNull(keep, "keep");
        long before = generation;
        KeptRows selection = KeptRows.where(keep, size());
        if (generation() != before) {
            throw new ConcurrentModificationException("The predicate removed, reordered or replaced rows");
        }
        return new NativeStringColumn(Rebuild.of(strings(), selection, Blanks.KEEP));
    }

    @Override
    public void buildFrom(List<Handle> handles) {
        // The list's own code has run by the time the column is known to be open.
        Handle[] sources = handles.toArray(new Handle[0]);
        slot.get();
        replaceRows(HandleCopy.of(sources, this));
    }

    @Override
    public void moveFrom(StringColumn source) {
        NativeStringColumn column = other(source, "source");
        slot.get();
        Store moved = column.slot.get();
        column.slot.exchange(Store.empty());
        column.generation++;
        replaceRows(moved);
    }

    @Override
    public void swap(StringColumn other) {
        NativeStringColumn column = (NativeStringColumn) requireNonNull(other, "other");
        Store theirs = column.slot.get();
        column.slot.exchange(slot.get());
        slot.exchange(theirs);
        column.generation++;
        generation++;
    }

    @Override
    public void append(@Nullable String value) {
        // Spelled out, because a lambda would be an object for each row.
        try (Edit edit = new Edit(slot.get())) {
            Appends.value(edit, value);
            commit(edit);
        }
    }

    @Override
    public void append(@Nullable String value, Blanks blanks) {
        append(without(value, blanks));
    }

    private static @Nullable String without(@Nullable String value, Blanks blanks) {
        requireNonNull(blanks, "blanks");
        return value == null ? null : Trimming.without(value, blanks);
    }

    @Override
    public void appendNull() {
        append(null);
    }

    @Override
    public void appendNulls(long count) {
        requireNotNegative(count, "count");
        edit(edit -> Appends.nulls(edit, count));
    }

    private static void requireNotNegative(long value, String name) {
        if (value < 0) {
            throw new IllegalArgumentException("The " + name + " is " + value + ", but may not be negative");
        }
    }

    @Override
    public void appendAll(@Nullable String... values) {
        edit(edit -> Appends.values(edit, values));
    }

    @Override
    public void appendAll(Collection<? extends @Nullable String> values) {
        // The collection's own code has run by the time the edit begins.
        appendAll(values.toArray(new String[0]));
    }

    @Override
    public void appendAll(ArrowData data) {
        // The data may be this column's own export, so it is released only after the edit.
        try (ImportedArray array = NativeData.takeOver(data)) {
            edit(edit -> Copies.array(edit, matchOf(array), array.open()));
        }
    }

    @Override
    public void appendFrom(StringColumnView source, long index) {
        appendRows(((TextReader) requireNonNull(source, "source")).stringsWith(index), index, index + 1);
    }

    @Override
    public void appendColumn(StringColumnView source) {
        Strings rows = ((TextReader) requireNonNull(source, "source")).strings();
        appendRows(rows, 0, rows.size);
    }

    private void appendRows(Strings source, long from, long to) {
        try {
            edit(edit -> Copies.rows(edit, source, from, to));
        } catch (IllegalStateException e) {
            throw Strings.freed(e);
        }
    }

    @Override
    public void appendBuffers(
            long firstRow,
            long rows,
            MemorySegment offsets,
            int offsetWidth,
            MemorySegment data,
            @Nullable MemorySegment validity) {
        requireNotNegative(rows, "number of rows");
        edit(edit -> RawBuffers.append(edit, firstRow, rows, offsets, offsetWidth, data, validity));
    }

    @Override
    public void set(long index, @Nullable String value) {
        stringsWith(index);
        edit(edit -> Splices.set(edit, index, value));
    }

    @Override
    public void set(long index, @Nullable String value, Blanks blanks) {
        set(index, without(value, blanks));
    }

    @Override
    public void setNull(long index) {
        set(index, null);
    }

    @Override
    public void remove(long index) {
        stringsWith(index);
        edit(edit -> Splices.remove(edit, index));
        generation++;
    }

    @Override
    public void clear() {
        edit(Edit::restart);
        generation++;
    }

    @Override
    public void stripAll() {
        slot.install(Rebuild.of(strings(), KeptRows.all(size()), Blanks.STRIP));
    }

    @Override
    public void trimAll() {
        slot.install(Rebuild.of(strings(), KeptRows.all(size()), Blanks.TRIM));
    }

    @Override
    public long[] sortIndices() {
        return Sorting.indices(strings());
    }

    @Override
    public void reindex(long[] permutation) {
        replaceRows(Rebuild.of(strings(), KeptRows.ofPermutation(permutation, size()), Blanks.KEEP));
    }

    @Override
    public void retain(boolean[] mask) {
        replaceRows(Rebuild.of(strings(), KeptRows.ofMask(mask, size()), Blanks.KEEP));
    }

    @Override
    public void gather(long[] indices) {
        replaceRows(Rebuild.of(strings(), KeptRows.of(indices), Blanks.KEEP));
    }

    @Override
    public Handle handle(long index) {
        stringsWith(index);
        return new RowHandle(this, index, generation);
    }

    @Override
    public List<Handle> handles(long from, long to) {
        Objects.checkFromToIndex(from, to, size());
        long current = generation;
        return new RowList<>(() -> to - from, i -> new RowHandle(this, from + i, current));
    }

    @Override
    public void reserve(long rows, long bytes) {
        requireNotNegative(rows, "number of rows");
        requireNotNegative(bytes, "number of bytes");
        if (rows > capacity() || bytes > byteCapacity()) {
            slot.install(slot.get().grown(rows, bytes, false));
        }
    }

    @Override
    public void shrinkToFit() {
        if (!slot.get().isTight()) {
            slot.install(slot.get().shrunk());
        }
    }

    @Override
    public long capacity() {
        return slot.get().capacity();
    }

    @Override
    public long byteCapacity() {
        return slot.get().byteCapacity();
    }

    @Override
    public long memoryUsage() {
        return slot.get().memoryUsage();
    }

    @Override
    public Statistics statistics() {
        return Scans.statistics(strings());
    }

    @Override
    public void validate() {
        strings().validate();
    }

    @Override
    public ArrowData export() {
        try (Store shared = share()) {
            return NativeData.export(FIELD, shared.seal(), shared);
        }
    }

    @Override
    public Buffers buffers() {
        try (Store shared = share()) {
            return new Snapshot(shared);
        }
    }

    @Override
    public void copyBuffers(MemorySegment offsets, MemorySegment data, @Nullable MemorySegment validity) {
        try (Store source = share()) {
            RawBuffers.copy(source.strings, offsets, data, validity);
        }
    }

    @Override
    public void close() {
        slot.install(null);
        forgetSearches();
        leaks.close();
    }
}
