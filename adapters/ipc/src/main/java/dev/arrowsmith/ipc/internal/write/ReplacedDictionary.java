package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Part;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * In the stream format, a dictionary is sent anew before each batch that changes it, since Polars refuses a delta.
 *
 * <p>For one that grows with every batch, that would take quadratic time and space. So once it has cost several times
 * the rows, a batch gets only the values that it uses. An ordered dictionary must stay whole, and gets deltas.
 */
final class ReplacedDictionary extends DictionaryWriter {
    private static final int FREE_REPEATS = 1 << 16;
    private static final int REPEATS_PER_ROW = 4;

    /** How many values may yet be sent again. */
    private double allowance = FREE_REPEATS;

    /** Whether the reader has only some of the latest dictionary's values. */
    private boolean partial;

    ReplacedDictionary(Field field, MessageQueue queue) {
        super(field, queue, /* merged= */ false);
    }

    @Override
    MemorySegment write(ArrayNode encoded, MemorySegment indices, boolean changed, long seen, BufferSet memory) {
        ArrayNode values = encoded.values();
        allowance += (double) REPEATS_PER_ROW * encoded.length();
        if (!changed && !partial) {
            return indices;
        }
        if (seen <= allowance || (field.isOrdered() && !nested.isEmpty())) {
            allowance = Math.max(0, allowance - seen);
            partial = false;
            send(values, memory, /* isDelta= */ false);
            return indices;
        }
        if (field.isOrdered()) {
            send(values.slice(seen, values.length() - seen), memory, /* isDelta= */ true);
            return indices;
        }
        partial = true;
        return sendUsedValues(encoded, memory);
    }

    /** Halves what is too large for a message. Readers refuse a delta whose values use another dictionary. */
    private void send(ArrayNode values, BufferSet memory, boolean isDelta) {
        EncodedMessage message = encode(values, memory, isDelta);
        if (message.framedLength() <= queue.maxDictionaryBytes || values.length() < 2 || !nested.isEmpty()) {
            queue.add(message);
            return;
        }
        message.close();
        long half = values.length() / 2;
        send(values.slice(0, half), memory, isDelta);
        send(values.slice(half, values.length() - half), memory, /* isDelta= */ true);
    }

    private MemorySegment sendUsedValues(ArrayNode encoded, BufferSet memory) {
        int width = encoded.type().width();
        Buffer renumbered = memory.newBuffer(encoded.length(), width);
        Map<Long, Integer> newIndices = new HashMap<>();
        List<Part> used = new ArrayList<>();
        for (long row = 0; row < encoded.length(); row++) {
            int index = !encoded.isValid(row)
                    ? 0
                    : newIndices.computeIfAbsent(encoded.valueIndex(row), old -> {
                        used.add(new Part(encoded.values(), old, old + 1));
                        return used.size() - 1;
                    });
            renumbered.putInteger(row, width, index);
        }
        send(copy(used, memory), memory, /* isDelta= */ false);
        return Segments.seal(renumbered, encoded.length() * width);
    }
}
