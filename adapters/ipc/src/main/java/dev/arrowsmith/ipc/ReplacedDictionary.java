package dev.arrowsmith.ipc;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;

/** In the stream format, a dictionary is sent anew before each batch that changes it. */
final class ReplacedDictionary extends DictionaryWriter {
    ReplacedDictionary(Field field, Outbox outbox) {
        super(field, outbox, /* merged= */ false);
    }

    @Override
    void change(ArrayNode encoded, BufferSet memory) {
        send(encoded.values(), memory);
    }

    @Override
    MemorySegment renumber(ArrayNode encoded, MemorySegment indices, BufferSet memory) {
        return indices;
    }
}
