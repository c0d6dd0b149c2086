package dev.arrowsmith.column;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.schema.Utf8;
import org.jspecify.annotations.Nullable;

/** Reads text with offsets. It decodes a block's bytes in one call, and cuts that up where it has a character for each. */
final class StringsReader extends ValueReader<String> {
    private static final int MAX_STAGED = 1 << 18;

    /** A reader waits in a pool between imports. */
    private static final int MAX_KEPT = 1 << 14;

    private long[] offsets = {};
    private byte[] bytes = {};
    private boolean staged;
    private @Nullable String ascii;

    StringsReader(ColumnReader column) {
        super(column, null);
    }

    @Override
    void stage() {
        int count = rows.count();
        ArrayNode node = rows.node();
        offsets = offsets.length <= count ? new long[count + 1] : offsets;
        ascii = null;
        staged = count > 1
                && rows.isRange()
                && Spans.readOffsets(rows, offsets, node.buffers().data().byteSize());
        long span = staged ? offsets[count] - offsets[0] : 0;
        staged = span > 0 && span <= MAX_STAGED;
        if (staged) {
            bytes = bytes.length < span ? new byte[(int) (span + span / 4)] : bytes;
            Primitive.BYTE.copyIn(node.buffers().data(), offsets[0], bytes, 0, (int) span);
            String text = Utf8.decode(bytes, 0, (int) span);
            ascii = text != null && text.length() == span ? text : null;
        }
    }

    @Override
    public String get(int i) {
        requirePresent(i);
        String block = ascii;
        return block != null
                ? block.substring((int) (offsets[i] - offsets[0]), (int) (offsets[i + 1] - offsets[0]))
                : decode(i);
    }

    private String decode(int i) {
        String text = staged
                ? Utf8.decode(bytes, (int) (offsets[i] - offsets[0]), (int) (offsets[i + 1] - offsets[i]))
                : null;
        return text != null ? text : rows.node().text(rows.row(i));
    }

    @Override
    void unload() {
        ascii = null;
        bytes = bytes.length > MAX_KEPT ? new byte[0] : bytes;
    }
}
