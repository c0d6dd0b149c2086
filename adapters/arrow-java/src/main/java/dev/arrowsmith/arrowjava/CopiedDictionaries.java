package dev.arrowsmith.arrowjava;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/** Gives a copy of each dictionary that is asked for, since its owner may refill the vector for the next batch. */
final class CopiedDictionaries implements DictionaryProvider, AutoCloseable {
    private final BufferAllocator allocator;
    private final DictionaryProvider originals;
    private final Map<Long, Dictionary> copies = new HashMap<>();

    CopiedDictionaries(BufferAllocator allocator, DictionaryProvider originals) {
        this.allocator = allocator;
        this.originals = originals;
    }

    @Override
    public Dictionary lookup(long id) {
        Dictionary copy = copies.get(id);
        if (copy == null) {
            Dictionary original = originals.lookup(id);
            copy = new Dictionary(original.getVector().getField().createVector(allocator), original.getEncoding());
            copies.put(id, copy);
            copy(original.getVector(), copy.getVector());
        }
        return copy;
    }

    private void copy(FieldVector source, FieldVector target) {
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            for (ArrowBuf buffer : source.getFieldBuffers()) {
                buffers.add(allocator.buffer(buffer.readableBytes()));
                buffers.getLast().setBytes(0, buffer, 0, buffer.readableBytes());
                buffers.getLast().writerIndex(buffer.readableBytes());
            }
            target.loadFieldBuffers(new ArrowFieldNode(source.getValueCount(), source.getNullCount()), buffers);
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
        List<FieldVector> children = source.getChildrenFromFields();
        for (int i = 0; i < children.size(); i++) {
            copy(children.get(i), target.getChildrenFromFields().get(i));
        }
    }

    @Override
    public Set<Long> getDictionaryIds() {
        return originals.getDictionaryIds();
    }

    /** An export keeps its own references to the copies. */
    @Override
    public void close() {
        copies.values().forEach(copy -> copy.getVector().close());
    }
}
