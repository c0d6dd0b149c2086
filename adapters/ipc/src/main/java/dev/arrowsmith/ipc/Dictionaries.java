package dev.arrowsmith.ipc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Concatenation;
import dev.arrowsmith.internal.stream.Part;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The dictionaries in force. A message is decoded only when a batch needs it: so an unread column's costs nothing, and
 * dictionaries within dictionaries may arrive in any order.
 */
final class Dictionaries implements AutoCloseable {
    /** Of a message that waits, besides its arrays of numbers. */
    private static final int HEAP_PER_MESSAGE = 256;

    private final Map<Long, Slot> slots = new HashMap<>();
    private final boolean allowsReplacement;
    private long waitingHeap;

    /** Checked values. Their memory is shared with each batch that uses them. */
    private record Values(ArraySpec spec, BufferSet memory) {}

    private record Waiting(Header.OfBatch header, MemorySegment body, BufferSet memory) {
        long heap() {
            return HEAP_PER_MESSAGE
                    + (long) Long.BYTES
                            * (header.nodes().length + header.buffers().length + header.viewBuffers().length);
        }
    }

    Dictionaries(Column root, boolean allowsReplacement) {
        this.allowsReplacement = allowsReplacement;
        register(root);
    }

    private void register(Column column) {
        column.children().forEach(this::register);
        Column.Dictionary dictionary = column.dictionary();
        if (dictionary != null && slots.putIfAbsent(dictionary.id(), new Slot(dictionary.values())) == null) {
            register(dictionary.values());
        }
    }

    /** Reads the body that follows a header. */
    void add(Header.OfDictionary header, Input input) {
        Slot slot = slots.get(header.id());
        if (slot == null) {
            throw Faults.malformed("no field has the dictionary " + header.id());
        }
        if (!header.isDelta() && slot.hasArrived()) {
            if (!allowsReplacement) {
                throw slot.column.error(Code.LAYOUT, "its dictionary is replaced, which only the stream format allows");
            }
            slot.clear();
        }
        try (BufferSet memory = new BufferSet()) {
            Waiting message =
                    new Waiting(header.values(), input.body(header.values().bodyLength(), memory), memory);
            Input.requireHeapFor(waitingHeap + message.heap());
            slot.waiting.add(message);
            waitingHeap += message.heap();
            memory.retain();
        }
    }

    /** Returns the values in force, which {@code user} then keeps alive. A column of nulls needs none yet. */
    ArraySpec values(Column.Dictionary dictionary, boolean needed, BufferSet user) {
        Slot slot = requireNonNull(slots.get(dictionary.id()));
        if (!slot.hasArrived()) {
            if (needed) {
                throw dictionary.values().error(Code.LAYOUT, "a batch uses its dictionary, which has not been sent");
            }
            return Concatenation.of(slot.column.field(), List.of(), user);
        }
        Values values = slot.resolve();
        user.borrow(values.memory);
        return values.spec;
    }

    /** Forgets every message. */
    @Override
    public void close() {
        slots.values().forEach(Slot::clear);
    }

    /** One dictionary: its values so far, and the messages that extend them. */
    private final class Slot {
        final Column column;
        final List<Waiting> waiting = new ArrayList<>();

        @Nullable
        Values values;

        Slot(Column column) {
            this.column = column;
        }

        boolean hasArrived() {
            return values != null || !waiting.isEmpty();
        }

        Values resolve() {
            if (values != null && waiting.isEmpty()) {
                return values;
            }
            // The pieces are borrowed only while they are joined, or each delta would keep all that came before.
            try (BufferSet pieces = new BufferSet()) {
                List<Values> all = new ArrayList<>(values == null ? List.of() : List.of(values));
                waiting.forEach(message -> all.add(decode(message, pieces)));
                Values joined = all.size() == 1 ? share(all.getFirst()) : join(all, pieces);
                clear();
                values = joined;
                return joined;
            }
        }

        private Values decode(Waiting message, BufferSet owner) {
            try (BufferSet memory = new BufferSet()) {
                owner.borrow(memory);
                memory.borrow(message.memory);
                BodyCursor body = new BodyCursor(message.header, message.body, memory);
                Values decoded = new Values(new BatchDecoder(body, Dictionaries.this, memory).column(column), memory);
                body.requireEnd();
                check(decoded, message.header.length());
                return decoded;
            }
        }

        private void check(Values decoded, long length) {
            ArraySpec batch = ArraySpec.of(length, 0, 0).withChildren(decoded.spec);
            try (ImportedArray array = ImportedArray.of(Field.of("+s", column.field()), batch, decoded.memory)) {
                ValueCheck.checkChild(array.open(), 0, column);
            } catch (ArrowException e) {
                throw column.error(e.code(), "in its dictionary: " + e.getMessage());
            }
        }

        private Values join(List<Values> all, BufferSet owner) {
            List<Part> parts = new ArrayList<>();
            for (Values piece : all) {
                try (ImportedArray array = ImportedArray.of(column.field(), piece.spec, piece.memory)) {
                    owner.borrow(array);
                    ArrayNode node = array.open();
                    parts.add(new Part(node));
                }
            }
            try (BufferSet memory = new BufferSet()) {
                return share(new Values(Concatenation.of(column.field(), parts, memory), memory));
            }
        }

        private static Values share(Values values) {
            values.memory.retain();
            return values;
        }

        void clear() {
            for (Waiting message : waiting) {
                waitingHeap -= message.heap();
                message.memory.close();
            }
            waiting.clear();
            if (values != null) {
                values.memory.close();
                values = null;
            }
        }
    }
}
