package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.stream.NativeStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a stream of record batches into messages, as they are asked for. */
final class Encoder implements AutoCloseable {
    private final NativeStream source;
    private final Field field;
    private final Outbox outbox;
    private final List<DictionaryWriter> dictionaries;
    private long rows;
    private boolean ended;

    private Encoder(NativeStream source, Compression compression, boolean mergesDictionaries) {
        this.source = source;
        this.field = source.field();
        if (field.type().layout() != Layout.STRUCT) {
            throw new ArrowException(
                    Code.TYPE,
                    "Arrow IPC holds record batches, but the stream holds " + FieldText.brief(field)
                            + "; ArrowData.batch gives columns their names");
        }
        this.outbox = new Outbox(compression);
        this.dictionaries = DictionaryWriter.of(field, outbox, mergesDictionaries);
        outbox.add(Outgoing.schema(field));
    }

    static Encoder forFile(ArrowStream rows, Compression compression) {
        return takeOver(rows, compression, /* mergesDictionaries= */ true);
    }

    static Encoder forStream(ArrowStream rows, Compression compression) {
        return takeOver(rows, compression, /* mergesDictionaries= */ false);
    }

    private static Encoder takeOver(ArrowStream rows, Compression compression, boolean mergesDictionaries) {
        NativeStream source = NativeStream.takeOver(rows);
        try {
            return new Encoder(source, compression, mergesDictionaries);
        } catch (Throwable e) {
            Failures.closeAfter(e, source);
            throw e;
        }
    }

    Field field() {
        return field;
    }

    /** Returns the number of rows so far. */
    long rows() {
        return rows;
    }

    /** Hands the next message over. It returns null only once the source has ended, and has closed with no failure. */
    @Nullable
    Outgoing next() {
        Outgoing message = outbox.poll();
        if (message != null || ended) {
            return message;
        }
        try (ImportedArray batch = source.nextArray()) {
            if (batch != null) {
                encode(batch);
            } else {
                ended = true;
                source.close();
                dictionaries.forEach(DictionaryWriter::finish);
            }
        }
        return outbox.poll();
    }

    private void encode(ImportedArray batch) {
        ArrayNode root = batch.open(Memory.ALL, field, rows);
        long nulls = root.nullCount();
        for (long row = 0; nulls > 0 && row < root.length(); row++) {
            if (!root.isValid(row)) {
                throw root.error(Code.NULL, row, "a record batch has no null rows");
            }
        }
        try (BufferSet memory = new BufferSet()) {
            memory.borrow(batch);
            Body body = outbox.newBody(memory);
            BatchEncoder columns = new BatchEncoder(body, memory, dictionaries);
            for (int i = 0; i < field.fields().size(); i++) {
                columns.add(root.child(i));
            }
            outbox.add(body.toBatch(root.length()));
        }
        rows += root.length();
    }

    @Override
    public void close() {
        try (source;
                outbox) {
            dictionaries.forEach(DictionaryWriter::close);
        }
    }
}
