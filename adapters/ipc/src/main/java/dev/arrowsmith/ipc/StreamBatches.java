package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import org.jspecify.annotations.Nullable;

/** Reads the stream format, a message at a time. */
final class StreamBatches extends Batches {
    private final Input input;
    private final Projection columns;
    private final Dictionaries dictionaries;

    private StreamBatches(Input input) {
        Column root = Framing.schema(input);
        this.input = input;
        this.columns = Projection.whole(root);
        this.dictionaries = new Dictionaries(root, /* allowsReplacement= */ true);
    }

    /** Reads the schema. The input is taken over, on failure too. */
    static ArrowStream export(Input input) {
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
        return columns.field();
    }

    @Override
    @Nullable
    ImportedArray nextBatch(long firstRow) {
        while (true) {
            switch (Framing.next(input)) {
                case null -> {
                    return null;
                }
                case Header.OfBatch batch -> {
                    return columns.read(batch, input, dictionaries, firstRow);
                }
                case Header.OfDictionary dictionary -> dictionaries.add(dictionary, input);
                case Header.OfSchema schema -> throw Faults.malformed("it has a second schema");
            }
        }
    }

    @Override
    public void close() {
        try (input) {
            dictionaries.close();
        }
    }
}
