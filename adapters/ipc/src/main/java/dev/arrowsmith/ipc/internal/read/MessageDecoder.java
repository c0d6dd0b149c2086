package dev.arrowsmith.ipc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the messages that follow a schema into checked batches, however they were framed. One thread uses it. */
public final class MessageDecoder implements AutoCloseable {
    private final ColumnSelection columns;
    private IpcField root;
    private Dictionaries dictionaries;
    private final LongConsumer loadDictionary;
    private double expandedBytes;

    /** Decodes every column of a schema. */
    public MessageDecoder(IpcField root) {
        this(root, ColumnSelection.whole(root.field()), id -> {});
    }

    /** Calls {@code loadDictionary} before each use of one, for a reader that fetches them only then. */
    MessageDecoder(IpcField root, ColumnSelection columns, LongConsumer loadDictionary) {
        this.root = root;
        this.columns = columns;
        this.loadDictionary = loadDictionary;
        this.dictionaries = new Dictionaries(root, loadDictionary);
    }

    public Field field() {
        return columns.field();
    }

    /**
     * Takes the next message, and returns its batch if it is one. A schema must have the columns of the first.
     *
     * @param body as many bytes of native memory as the header says, which {@code memory} keeps alive
     * @param firstRow where errors count the batch's rows from
     */
    public @Nullable ImportedArray accept(Header header, MemorySegment body, BufferSet memory, long firstRow) {
        switch (header) {
            case Header.OfBatch batch -> {
                return decode(batch, body::asSlice, null, memory, firstRow);
            }
            case Header.OfDictionary dictionary -> dictionaries.add(dictionary, body, memory);
            case Header.OfSchema schema -> restart(schema.root());
        }
        return null;
    }

    /** Forgets the dictionaries, whose ids the new schema may give otherwise. */
    void restart(IpcField newRoot) {
        Dictionaries fresh = new Dictionaries(newRoot, loadDictionary);
        expandedBytes += dictionaries.expandedBytes();
        dictionaries.close();
        dictionaries = fresh;
        root = newRoot;
    }

    Dictionaries dictionaries() {
        return dictionaries;
    }

    /** Returns what all the messages so far were decompressed to. */
    public double expandedBytes() {
        return expandedBytes + dictionaries.expandedBytes();
    }

    /** A column that is {@code added} stands after those of the body. */
    ImportedArray decode(
            Header.OfBatch header, MessageBody body, @Nullable ArraySpec added, BufferSet memory, long firstRow) {
        try (ImportedArray batch = ImportedArray.of(field(), describe(header, body, added, memory), memory)) {
            Validator.validate(batch.open(Memory.ALL, field(), firstRow), Validator.Level.UNTRUSTED);
            expandedBytes += memory.expandedBytes();
            batch.retain();
            return batch;
        }
    }

    private ArraySpec describe(Header.OfBatch header, MessageBody body, @Nullable ArraySpec added, BufferSet memory) {
        BodyCursor cursor = new BodyCursor(header, body, memory);
        BatchDecoder decoder = new BatchDecoder(cursor, dictionaries, memory);
        boolean[] wanted = new boolean[root.children().size() + 1];
        columns.chosen().forEach(column -> wanted[column] = true);
        ArraySpec[] all = new ArraySpec[root.children().size()];
        for (int i = 0; i < all.length; i++) {
            if (wanted[i]) {
                all[i] = decoder.column(root.children().get(i));
            } else {
                cursor.skip(root.children().get(i));
            }
        }
        cursor.requireEnd();
        ArraySpec[] chosen = new ArraySpec[columns.chosen().size()];
        Arrays.setAll(
                chosen,
                i -> columns.chosen().get(i) < all.length ? all[columns.chosen().get(i)] : requireNonNull(added));
        return ArraySpec.of(header.length(), 0, 0).withChildren(chosen);
    }

    @Override
    public void close() {
        dictionaries.close();
    }
}
