package dev.arrowsmith.ipc;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Footer;

/**
 * Where the messages of a whole input start.
 *
 * @param allowsReplacement whether a dictionary may be sent anew, as only a stream's may
 */
record Index(Column root, List<Long> dictionaries, List<Entry> batches, boolean allowsReplacement) {
    /** A record batch, and how many of the dictionary messages count for it. */
    record Entry(long position, int dictionaries) {}

    private static final int TRAILER = Integer.BYTES + Framing.SIGNATURE_BYTES;
    private static final int BLOCK_BYTES = 24;

    /** Reads the footer alone. Writers differ in all that stands between a file's messages. */
    static Index ofFile(Bytes bytes) {
        long trailer = bytes.size() - TRAILER;
        if (trailer < Framing.ALIGNMENT
                || !Framing.text(bytes.from(trailer + Integer.BYTES).read(Framing.SIGNATURE_BYTES))
                        .equals(Framing.MAGIC)) {
            throw Faults.truncated("the file has no footer");
        }
        int length = bytes.from(trailer).read(Integer.BYTES).getInt();
        if (length <= 0 || length > trailer - Framing.ALIGNMENT) {
            throw Faults.truncated("a file of " + bytes.size() + " bytes claims a footer of " + length);
        }
        ByteBuffer footer = Framing.metadata(bytes.from(trailer - length), length, "the footer");
        return Flat.parse("the footer", () -> of(Footer.getRootAsFooter(footer), bytes.size()));
    }

    /** Walks a stream's messages, and touches no body. */
    static Index ofStream(Bytes bytes) {
        Bytes.Cursor input = bytes.from(0);
        Index index = new Index(Framing.schema(input), new ArrayList<>(), new ArrayList<>(), true);
        while (true) {
            long position = input.position();
            switch (Framing.next(input)) {
                case null -> {
                    return index;
                }
                case Header.OfBatch batch -> {
                    input.skip(batch.bodyLength());
                    index.batches.add(new Entry(position, index.dictionaries.size()));
                }
                case Header.OfDictionary dictionary -> {
                    input.skip(dictionary.values().bodyLength());
                    index.dictionaries.add(position);
                }
                case Header.OfSchema schema -> throw Faults.malformed("it has a second schema");
            }
            Input.requireHeapFor((long) BLOCK_BYTES * (index.batches.size() + index.dictionaries.size()));
        }
    }

    private static Index of(Footer footer, long fileSize) {
        // Early writers leave the footer's version out.
        Flat.requireKnown(footer.version());
        Column root = SchemaReader.read(Flat.present(footer.schema(), "the footer's schema"));
        List<Long> dictionaries = positions(footer, footer.dictionariesLength(), footer::dictionaries, fileSize);
        List<Entry> batches = positions(footer, footer.recordBatchesLength(), footer::recordBatches, fileSize).stream()
                .map(position -> new Entry(position, dictionaries.size()))
                .toList();
        return new Index(root, dictionaries, batches, false);
    }

    private static List<Long> positions(
            Footer footer, int count, IntFunction<org.apache.arrow.flatbuf.Block> blocks, long fileSize) {
        List<Long> positions = new ArrayList<>(Flat.count(footer, count, BLOCK_BYTES));
        for (int i = 0; i < count; i++) {
            long position = blocks.apply(i).offset();
            if (position < 0 || position >= fileSize) {
                throw Faults.truncated("the footer has a message at byte " + position + " of " + fileSize);
            }
            positions.add(position);
        }
        return positions;
    }
}
