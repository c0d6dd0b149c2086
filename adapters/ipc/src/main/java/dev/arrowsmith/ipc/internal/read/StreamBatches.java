package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.ipc.internal.format.Header;
import org.jspecify.annotations.Nullable;

/** Reads the stream format, a message at a time. */
final class StreamBatches extends IpcBatchSource {
    private final MessageInput input;
    private final MessageSequence messages;
    private final MessageDecoder decoder;

    private StreamBatches(MessageInput input) {
        this.input = input;
        this.messages = new MessageSequence(input);
        this.decoder = new MessageDecoder(messages.root());
    }

    /** Reads the schema. The input is taken over, on failure too. */
    static ArrowStream export(MessageInput input) {
        StreamBatches batches;
        try {
            batches = new StreamBatches(input);
        } catch (Throwable e) {
            Failures.closeAfter(e, input);
            throw e;
        }
        return batches.export();
    }

    @Override
    public Field field() {
        return decoder.field();
    }

    @Override
    @Nullable
    ImportedArray nextBatch(long firstRow) {
        for (Header header = messages.next(); header != null; header = messages.next()) {
            try (BufferSet memory = new BufferSet()) {
                ImportedArray batch = decoder.accept(header, input.body(header.bodyLength(), memory), memory, firstRow);
                if (batch != null) {
                    return batch;
                }
            }
        }
        return null;
    }

    @Override
    public double expandedBytes() {
        return decoder.expandedBytes();
    }

    @Override
    public void cancel() {
        input.cancel();
    }

    @Override
    public void close() {
        try (input) {
            decoder.close();
        }
    }
}
