package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.ExpansionLimit;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Concatenation;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The dictionaries in force. A message is decoded only when a batch needs it: so an unread column's costs nothing, and
 * dictionaries within dictionaries may arrive in any order.
 */
final class Dictionaries implements AutoCloseable {
    /** Of a message that waits, besides its arrays of numbers. */
    private static final int HEAP_PER_MESSAGE = 256;

    private final Map<Long, Slot> slots = new HashMap<>();
    private final LongConsumer load;
    private boolean nested;
    private long waitingHeap;

    // What the messages were decompressed to: those in force, and all so far.
    private double expandedInForce;
    private double expandedBytes;

    private record Waiting(Header.OfBatch header, MemorySegment body, BufferSet memory) {
        long heap() {
            return HEAP_PER_MESSAGE
                    + (long) Long.BYTES
                            * (header.nodes().length + header.buffers().length + header.viewBuffers().length);
        }
    }

    /** Calls {@code load} with a dictionary's id before each use of it. */
    Dictionaries(IpcField root, LongConsumer load) {
        this.load = load;
        register(root);
    }

    private void register(IpcField column) {
        column.children().forEach(this::register);
        IpcField.Dictionary dictionary = column.dictionary();
        if (dictionary != null && slots.putIfAbsent(dictionary.id(), new Slot(dictionary.values())) == null) {
            nested |= dictionary.values().usesDictionary();
            register(dictionary.values());
        }
    }

    /** Returns whether the values of one dictionary use another. */
    boolean areNested() {
        return nested;
    }

    double expandedBytes() {
        return expandedBytes;
    }

    /** Returns the type of a dictionary's values. */
    IpcField column(long id) {
        return slot(id).column;
    }

    /** Takes a message, and a reference to the memory of its body. */
    void add(Header.OfDictionary header, MemorySegment body, BufferSet memory) {
        Slot slot = slot(header.id());
        if (!header.isDelta()) {
            slot.clear();
        }
        Waiting message = new Waiting(header.values(), body, memory);
        MessageInput.requireHeapFor(waitingHeap + message.heap());
        slot.waiting.add(message);
        waitingHeap += message.heap();
        memory.retain();
    }

    void forget(long id) {
        slot(id).clear();
    }

    /** Shows only a dictionary's first values from now on, as it was before its later deltas. */
    void limit(long id, long length) {
        slot(id).limit = length;
    }

    /** Returns the values in force, which {@code user} then keeps alive. A column of nulls needs none yet. */
    ArraySpec values(IpcField.Dictionary dictionary, boolean needed, BufferSet user) {
        load.accept(dictionary.id());
        Slot slot = slot(dictionary.id());
        slot.decodeWaiting();
        if (slot.values != null) {
            return slot.values.share(slot.limit, user);
        }
        if (needed) {
            throw dictionary.values().error(Code.LAYOUT, "a batch uses its dictionary, which has not been sent");
        }
        return Concatenation.of(slot.column.field(), List.of(), user);
    }

    private Slot slot(long id) {
        Slot slot = slots.get(id);
        if (slot == null) {
            throw IpcErrors.malformed("no field has the dictionary " + id);
        }
        return slot;
    }

    /** Forgets every message. */
    @Override
    public void close() {
        slots.values().forEach(Slot::clear);
    }

    /** One dictionary: its values so far, and the messages that extend them. */
    private final class Slot {
        final IpcField column;
        final Deque<Waiting> waiting = new ArrayDeque<>(1);
        long limit = Long.MAX_VALUE;
        double expanded;

        /** Each delta of a dictionary that holds another copies all of it. */
        double copied;

        @Nullable
        DictionaryValues values;

        Slot(IpcField column) {
            this.column = column;
        }

        void decodeWaiting() {
            while (!waiting.isEmpty()) {
                try (BufferSet memory = new BufferSet()) {
                    ArraySpec piece = decode(waiting.element(), memory);
                    if (values == null) {
                        values = new DictionaryValues(column, piece, memory);
                    } else {
                        ExpansionLimit.require(column, copied);
                        long copy = values.append(piece, memory);
                        copied += copy;
                        expandedBytes += copy;
                    }
                    expanded += memory.expandedBytes();
                    expandedBytes += memory.expandedBytes();
                    expandedInForce += memory.expandedBytes();
                }
                dropFirst();
            }
        }

        private ArraySpec decode(Waiting message, BufferSet memory) {
            memory.borrow(message.memory);
            BodyCursor body = new BodyCursor(message.header, message.body::asSlice, memory);
            ArraySpec piece = new BatchDecoder(body, Dictionaries.this, memory).column(column);
            body.requireEnd();
            // All that are in force share one limit, or many small messages would get around it.
            ExpansionLimit.require(column, expandedInForce + memory.expandedBytes());
            ArraySpec batch = ArraySpec.of(piece.length(), 0, 0).withChildren(piece);
            try (ImportedArray array = ImportedArray.of(Field.of("+s", column.field()), batch, memory)) {
                Validator.validate(array.open(), Validator.Level.UNTRUSTED);
            } catch (ArrowException e) {
                throw column.error(e.code(), "in its dictionary: " + e.getMessage());
            }
            return piece;
        }

        private void dropFirst() {
            Waiting message = waiting.remove();
            waitingHeap -= message.heap();
            message.memory.close();
        }

        void clear() {
            while (!waiting.isEmpty()) {
                dropFirst();
            }
            expandedInForce -= expanded;
            expanded = 0;
            copied = 0;
            if (values != null) {
                values.close();
                values = null;
            }
        }
    }
}
