package dev.arrowsmith.ipc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.StoredValue;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.DictionaryMerge;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sends the values of one dictionary field. It never sends a delta, which Polars refuses. */
abstract class DictionaryWriter implements AutoCloseable {
    final Field field;
    private final long id;
    private final List<DictionaryWriter> nested;
    private final Outbox outbox;

    /** The dictionary of the latest batch, whose memory {@code latestOwner} keeps from being reused. */
    private @Nullable ArrayNode latest;

    private @Nullable BufferSet latestOwner;

    DictionaryWriter(Field field, Outbox outbox, boolean merged) {
        this.field = field;
        this.id = outbox.nextDictionaryId();
        this.outbox = outbox;
        this.nested = of(values(), outbox, merged);
    }

    /** Returns a writer for each dictionary in a field's tree, but for those within other dictionaries. */
    static List<DictionaryWriter> of(Field field, Outbox outbox, boolean merged) {
        if (field.dictionary() != null) {
            return List.of(merged ? new MergedDictionary(field, outbox) : new ReplacedDictionary(field, outbox));
        }
        List<DictionaryWriter> writers = new ArrayList<>();
        for (Field child : field.fields()) {
            writers.addAll(of(child, outbox, merged));
        }
        return List.copyOf(writers);
    }

    /** Notes the dictionary of an array, and returns the indices to write for it. */
    final MemorySegment indices(ArrayNode encoded, MemorySegment indices, BufferSet memory) {
        ArrayNode values = encoded.values();
        if (latest == null || !haveSameValues(latest, values)) {
            change(encoded, memory);
        }
        forgetLatest();
        memory.retain();
        latestOwner = memory;
        latest = values;
        return renumber(encoded, indices, memory);
    }

    private static boolean haveSameValues(ArrayNode a, ArrayNode b) {
        // Runs and nulls may claim more rows than could be compared. To send them again is never wrong.
        return DictionaryMerge.isSameMemory(a, b)
                || (a.length() == b.length()
                        && a.length() <= Limits.JAVA_LENGTH
                        && LongStream.range(0, a.length())
                                .allMatch(row -> new StoredValue(a, row).equals(new StoredValue(b, row))));
    }

    /** Called for the first dictionary, and for each that differs from the one before. */
    abstract void change(ArrayNode encoded, BufferSet memory);

    abstract MemorySegment renumber(ArrayNode encoded, MemorySegment indices, BufferSet memory);

    /** Called after the last batch. */
    void finish() {
        nested.forEach(DictionaryWriter::finish);
    }

    final Field values() {
        return requireNonNull(field.dictionary());
    }

    final void send(ArrayNode values, Owner owner) {
        try (BufferSet memory = new BufferSet()) {
            memory.borrow(owner);
            Body body = outbox.newBody(memory);
            new BatchEncoder(body, memory, nested).add(values);
            outbox.add(body.toDictionary(id, values.length()));
        }
    }

    private void forgetLatest() {
        if (latestOwner != null) {
            latestOwner.close();
        }
        latestOwner = null;
        latest = null;
    }

    @Override
    public void close() {
        forgetLatest();
        nested.forEach(DictionaryWriter::close);
    }
}
