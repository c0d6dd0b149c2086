package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ipc.internal.format.CheckedFlatBuffers;
import dev.arrowsmith.ipc.internal.format.Framing;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.format.IpcField;
import dev.arrowsmith.ipc.internal.format.IpcSchemaReader;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;

/** The end of the file format: the schema again, and the position of each message. */
record FileFooter(IpcField root, List<Long> dictionaries, List<Long> batches) {
    private static final int TRAILER = Integer.BYTES + Framing.MAGIC.length();
    private static final int BLOCK_BYTES = 24;

    static FileFooter read(SeekableBytes bytes) {
        long trailer = bytes.size() - TRAILER;
        if (trailer < Framing.ALIGNMENT || !hasText(bytes, trailer + Integer.BYTES, Framing.MAGIC)) {
            throw IpcErrors.truncated("the file has no footer");
        }
        int length = bytes.from(trailer).read(Integer.BYTES).getInt();
        if (length <= 0 || length > trailer - Framing.ALIGNMENT) {
            throw IpcErrors.truncated("a file of " + bytes.size() + " bytes claims a footer of " + length);
        }
        ByteBuffer metadata = bytes.from(trailer - length).metadata(length, "the footer");
        return CheckedFlatBuffers.parse(
                "the footer", () -> of(Footer.getRootAsFooter(metadata), bytes, trailer - length));
    }

    private static FileFooter of(Footer footer, SeekableBytes bytes, long start) {
        // Early writers leave the footer's version out.
        CheckedFlatBuffers.requireKnown(footer.version());
        IpcField root = IpcSchemaReader.read(CheckedFlatBuffers.present(footer.schema(), "the footer's schema"));
        List<Block> dictionaries = blocks(footer, footer.dictionariesLength(), footer::dictionaries, bytes.size());
        List<Block> batches = blocks(footer, footer.recordBatchesLength(), footer::recordBatches, bytes.size());
        long lastEnd = Stream.concat(dictionaries.stream(), batches.stream())
                .mapToLong(block -> block.offset() + block.metaDataLength() + block.bodyLength())
                .max()
                .orElseGet(() -> endOfSchema(bytes));
        requireOneFile(bytes, start - lastEnd);
        return new FileFooter(root, positions(dictionaries), positions(batches));
    }

    private static List<Block> blocks(Footer footer, int count, IntFunction<Block> tables, long fileSize) {
        List<Block> blocks = IntStream.range(0, CheckedFlatBuffers.count(footer, count, BLOCK_BYTES))
                .mapToObj(tables)
                .toList();
        for (Block block : blocks) {
            if (block.offset() < 0 || block.offset() >= fileSize) {
                throw IpcErrors.truncated("the footer has a message at byte " + block.offset() + " of " + fileSize);
            }
        }
        return blocks;
    }

    private static List<Long> positions(List<Block> blocks) {
        return blocks.stream().map(Block::offset).toList();
    }

    private static long endOfSchema(SeekableBytes bytes) {
        int frame = 2 * Integer.BYTES;
        return (long) Framing.ALIGNMENT
                + frame
                + bytes.from(Framing.ALIGNMENT).read(frame).getInt(Integer.BYTES);
    }

    /**
     * The footer of a file that was appended to another would lead to the other's rows. It then stands further from its
     * last message than an end marker explains, by the length of what came before.
     */
    private static void requireOneFile(SeekableBytes bytes, long gap) {
        for (int marker = 0; marker <= 2 * Integer.BYTES; marker += Integer.BYTES) {
            long joint = gap - marker - Framing.MAGIC.length();
            if (joint > Framing.ALIGNMENT && joint < bytes.size() && hasText(bytes, joint, Framing.MAGIC.repeat(2))) {
                throw IpcErrors.malformed("it is several files in one. Only the stream format can be appended to");
            }
        }
    }

    private static boolean hasText(SeekableBytes bytes, long position, String text) {
        return Framing.text(bytes.from(position).read(text.length())).equals(text);
    }
}
