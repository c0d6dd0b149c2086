package dev.arrowsmith.flight.internal;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.write.EncodedMessage;
import dev.arrowsmith.ipc.internal.write.MessageEncoder;

/** Sends a stream as {@code FlightData}. It takes a batch from the source only once the one before is on its way. */
public final class BatchSender {
    /** It leaves room for protobuf's tags. */
    private static final long MAX_MESSAGE = Message.DEFAULT_LIMIT - 64;

    /** What a large batch is cut to. It is well under the limit, since rows differ in size. */
    private static final long PART = MAX_MESSAGE / 4;

    private final MessageEncoder encoder;
    private final Link link;

    private BatchSender(MessageEncoder encoder, Link link) {
        this.encoder = encoder;
        this.link = link;
    }

    /**
     * Returns the number of rows, and only after the source has closed with no failure.
     *
     * @param first the fields that go with the schema
     */
    public static long send(NativeStream source, Fields first, Compression compression, Link link) {
        try (source;
                MessageEncoder encoder = MessageEncoder.forStream(
                        source.field(), BufferCompression.valueOf(compression.name()), MAX_MESSAGE)) {
            link.whenOver(source::cancel);
            BatchSender sender = new BatchSender(encoder, link);
            try (EncodedMessage schema = requireNonNull(encoder.poll())) {
                link.sendBorrowed(Outgoing.of(first, schema));
            }
            Field field = source.field();
            long rows = 0;
            for (ImportedArray batch = source.lendNext(); batch != null; batch = source.lendNext()) {
                ArrayNode all = batch.open(Memory.ALL, field, rows);
                sender.send(all, batch);
                rows += all.length();
            }
            return rows;
        }
    }

    /** Only encoding tells the size of some rows. It copies little, so it is cheap to try. A single row always goes. */
    private void send(ArrayNode rows, ImportedArray batch) {
        encoder.encode(rows, batch);
        long size;
        try (EncodedMessage message = afterDictionaries()) {
            size = message.framedLength();
            if (size <= MAX_MESSAGE || rows.length() < 2 || message.metadata().remaining() > MAX_MESSAGE) {
                link.sendBorrowed(Outgoing.of(Fields.EMPTY, message));
                return;
            }
        }
        long step = Math.ceilDiv(rows.length(), Math.ceilDiv(size, PART));
        for (long from = 0; from < rows.length(); from += step) {
            send(rows.slice(from, Math.min(step, rows.length() - from)), batch);
        }
    }

    /** Sends all of the encoder's messages but the last, which is the batch's own. */
    private EncodedMessage afterDictionaries() {
        while (encoder.waiting() > 1) {
            try (EncodedMessage dictionary = requireNonNull(encoder.poll())) {
                link.sendBorrowed(Outgoing.of(Fields.EMPTY, dictionary));
            }
        }
        return requireNonNull(encoder.poll());
    }
}
