package dev.arrowsmith.ipc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.convert.StoredValue;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Concatenation;
import dev.arrowsmith.internal.stream.DictionaryMerge;
import dev.arrowsmith.internal.stream.Part;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sends the values of one dictionary field. */
abstract class DictionaryWriter implements AutoCloseable {
    final Field field;
    final List<DictionaryWriter> nested;
    final MessageQueue queue;
    private final long id;

    /** The dictionary of the latest batch, whose memory {@code latestOwner} keeps from being reused. */
    private @Nullable ArrayNode latest;

    private @Nullable BufferSet latestOwner;

    DictionaryWriter(Field field, MessageQueue queue, boolean merged) {
        this.field = field;
        this.id = queue.nextDictionaryId();
        this.queue = queue;
        this.nested = of(values(), queue, merged);
    }

    /** Returns a writer for each dictionary in a field's tree, but for those within other dictionaries. */
    static List<DictionaryWriter> of(Field field, MessageQueue queue, boolean merged) {
        if (field.dictionary() != null) {
            return List.of(merged ? new MergedDictionary(field, queue) : new ReplacedDictionary(field, queue));
        }
        List<DictionaryWriter> writers = new ArrayList<>();
        for (Field child : field.fields()) {
            writers.addAll(of(child, queue, merged));
        }
        return List.copyOf(writers);
    }

    /** Notes the dictionary of an array, and returns the indices to write for it. */
    final MemorySegment indices(ArrayNode encoded, MemorySegment indices, BufferSet memory) {
        ArrayNode values = encoded.values();
        long seen = latest != null && startsWith(values, latest) ? latest.length() : 0;
        boolean changed = latest == null || seen < Math.max(values.length(), latest.length());
        MemorySegment written = write(encoded, indices, changed, seen, memory);
        forgetLatest();
        memory.retain();
        latestOwner = memory;
        latest = values;
        return written;
    }

    private static boolean startsWith(ArrayNode values, ArrayNode start) {
        // Runs and nulls may claim more rows than could be compared. To send them again is never wrong.
        return DictionaryMerge.startsWithMemoryOf(values, start)
                || (start.length() <= Math.min(values.length(), Limits.JAVA_LENGTH)
                        && LongStream.range(0, start.length())
                                .allMatch(row -> new StoredValue(values, row).equals(new StoredValue(start, row))));
    }

    /**
     * Returns the indices to write for an array.
     *
     * @param changed whether its dictionary is the first, or differs from the one before
     * @param seen the length of the one before, if this one starts with it, and else 0
     */
    abstract MemorySegment write(
            ArrayNode encoded, MemorySegment indices, boolean changed, long seen, BufferSet memory);

    final Field values() {
        return requireNonNull(field.dictionary());
    }

    /** Copies values into an array that {@code owner} keeps alive. */
    final ArrayNode copy(List<Part> parts, BufferSet owner) {
        try (BufferSet buffers = new BufferSet();
                ImportedArray copy = ImportedArray.of(values(), Concatenation.of(values(), parts, buffers), buffers)) {
            owner.borrow(copy);
            return copy.open();
        }
    }

    final EncodedMessage encode(ArrayNode values, Owner owner, boolean isDelta) {
        try (BufferSet memory = new BufferSet()) {
            memory.borrow(owner);
            BodyBuilder body = queue.newBody(memory);
            new BatchEncoder(body, memory, nested).add(values);
            return body.toDictionary(id, values.length(), isDelta);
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
