package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.format.SchemaMessage;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns record batches into messages, for the caller to take and to frame. The first is the schema. */
public final class MessageEncoder implements AutoCloseable {
    private final Field field;
    private final MessageQueue queue;
    private final List<DictionaryWriter> dictionaries;
    private long rows;
    private boolean closed;

    private MessageEncoder(Field field, BufferCompression compression, boolean forFile, long maxDictionaryBytes) {
        if (field.type().layout() != Layout.STRUCT) {
            throw new ArrowException(
                    Code.TYPE,
                    "Arrow IPC holds record batches, but the stream holds " + FieldText.brief(field)
                            + "; ArrowData.batch gives columns their names");
        }
        this.field = field;
        this.queue = new MessageQueue(compression, maxDictionaryBytes);
        this.dictionaries = DictionaryWriter.of(field, queue, /* merged= */ forFile);
        ByteBuffer schema = SchemaMessage.metadata(field, /* promisesEndMarker= */ !forFile);
        queue.add(new EncodedMessage(schema, List.of(), 0, new BufferSet()));
    }

    /** Returns an encoder that sends each dictionary before the batches that use it. */
    public static MessageEncoder forStream(Field field, BufferCompression compression) {
        return forStream(field, compression, Long.MAX_VALUE);
    }

    /** Returns such an encoder for a transport with a limit: a larger dictionary goes in parts, as deltas. */
    public static MessageEncoder forStream(Field field, BufferCompression compression, long maxDictionaryBytes) {
        return new MessageEncoder(field, compression, /* forFile= */ false, maxDictionaryBytes);
    }

    /** Returns an encoder that sends dictionaries only at {@link #encodeMergedDictionaries}. */
    static MessageEncoder forFile(Field field, BufferCompression compression) {
        return new MessageEncoder(field, compression, /* forFile= */ true, Long.MAX_VALUE);
    }

    Field field() {
        return field;
    }

    /** Returns the number of messages that are ready. */
    public int waiting() {
        return queue.size();
    }

    /** Hands the next message over, or returns null if none is ready. */
    public @Nullable EncodedMessage poll() {
        return queue.poll();
    }

    /** Makes the messages for a batch. They take a reference of their own to it. */
    public void encode(ImportedArray batch) {
        ArrayNode root = batch.open(Memory.ALL, field, rows);
        encode(root, batch);
        rows += root.length();
    }

    /** Makes the messages for some rows of a batch: those of its dictionaries, if any, and last its own. */
    public void encode(ArrayNode root, ImportedArray batch) {
        long nulls = root.nullCount();
        for (long row = 0; nulls > 0 && row < root.length(); row++) {
            if (!root.isValid(row)) {
                throw root.error(Code.NULL, row, "a record batch has no null rows");
            }
        }
        try (BufferSet memory = new BufferSet()) {
            memory.borrow(batch);
            BodyBuilder body = queue.newBody(memory);
            BatchEncoder columns = new BatchEncoder(body, memory, dictionaries);
            for (int i = 0; i < field.fields().size(); i++) {
                columns.add(root.child(i));
            }
            queue.add(body.toBatch(root.length()));
        }
    }

    /** Makes a message for each of a file's dictionaries, unless all are as they were at the last call. */
    void encodeMergedDictionaries() {
        List<MergedDictionary> merged =
                dictionaries.stream().map(MergedDictionary.class::cast).toList();
        if (merged.stream().anyMatch(MergedDictionary::hasUnsentValues)) {
            merged.forEach(MergedDictionary::sendAll);
        }
    }

    /** It is idempotent. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (queue) {
            dictionaries.forEach(DictionaryWriter::close);
        }
    }
}
