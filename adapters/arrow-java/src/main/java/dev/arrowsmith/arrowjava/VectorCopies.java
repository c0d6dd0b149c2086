package dev.arrowsmith.arrowjava;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/** Copies of vectors that somebody may fill again. An export keeps its own references to them. */
final class VectorCopies implements AutoCloseable {
    private final BufferAllocator allocator;
    private final List<FieldVector> copies = new ArrayList<>();

    VectorCopies(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    FieldVector of(FieldVector original) {
        copies.add(original.getField().createVector(allocator));
        copy(original, copies.getLast());
        return copies.getLast();
    }

    /** Returns the vectors, or their copies if others hold the same memory, as a root does that of its slice. */
    List<FieldVector> unshared(List<FieldVector> vectors) {
        IdentityHashMap<ReferenceManager, Integer> references = new IdentityHashMap<>();
        count(vectors, references);
        boolean shared =
                references.entrySet().stream().anyMatch(held -> held.getKey().getRefCount() > held.getValue());
        return shared ? vectors.stream().map(this::of).toList() : vectors;
    }

    private static void count(List<FieldVector> vectors, IdentityHashMap<ReferenceManager, Integer> references) {
        for (FieldVector vector : vectors) {
            vector.getFieldBuffers().forEach(buffer -> references.merge(buffer.getReferenceManager(), 1, Integer::sum));
            count(vector.getChildrenFromFields(), references);
        }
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
    public void close() {
        copies.forEach(FieldVector::close);
    }
}
