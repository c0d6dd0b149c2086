package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.DictionaryMerge;
import dev.arrowsmith.internal.stream.Part;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * The file format has one dictionary for each field, so those of the batches are merged. The first is kept as it is, and
 * each later one adds the values that are new.
 */
final class MergedDictionary extends DictionaryWriter {
    /** Of the values, so that no batch has to stay in memory for their sake. */
    private final BufferSet copies = new BufferSet();

    private final DictionaryMerge merge;
    private boolean started;
    private int valuesSent = -1;

    MergedDictionary(Field field, MessageQueue queue) {
        super(field, queue, /* merged= */ true);
        merge = new DictionaryMerge(field, "A file has one dictionary for each field: write the stream format");
    }

    @Override
    MemorySegment write(ArrayNode encoded, MemorySegment indices, boolean changed, long seen, BufferSet memory) {
        if (!started) {
            started = true;
            merge.start(new Part(copy(List.of(new Part(encoded.values())), copies)));
        } else if (changed) {
            merge.add(encoded, seen, parts -> parts.isEmpty() ? parts : List.of(new Part(copy(parts, copies))));
        }
        if (merge.keepsIndices(encoded.values().length())) {
            return indices;
        }
        Buffer renumbered = memory.newBuffer(indices.byteSize(), 1);
        merge.renumber(new Part(encoded), renumbered, 0);
        return Segments.seal(renumbered, indices.byteSize());
    }

    boolean hasUnsentValues() {
        return valuesSent != merge.size();
    }

    /** Sends all the values so far, after those of the dictionaries within them, which Polars needs first. */
    void sendAll() {
        try (BufferSet buffers = new BufferSet();
                ImportedArray all = ImportedArray.of(values(), merge.copyValues(buffers), buffers);
                EncodedMessage message = encode(all.open(), all, /* isDelta= */ false)) {
            nested.forEach(inner -> ((MergedDictionary) inner).sendAll());
            queue.add(message);
            message.memory().retain();
        }
        valuesSent = merge.size();
    }

    @Override
    public void close() {
        try (copies) {
            super.close();
        }
    }
}
