package dev.arrowsmith.internal.node;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.TextScan;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * The part of {@link Validator} for untrusted string and binary views. They may overlap, so their text is decoded by the
 * buffer and not by the row.
 */
final class ViewValidator {
    /** How often views may cover buffers that are not all text, so that each of them has to be decoded. */
    private static final int MAX_OVERLAP = 64;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private final ArrayNode node;
    private final boolean holdsText;
    private final List<MemorySegment> data;
    private final List<Boolean> allText;
    private long budget;

    private ViewValidator(ArrayNode node) {
        this.node = node;
        this.holdsText = node.type().family() == Family.TEXT;
        this.data = node.buffers().viewData();
        this.allText = holdsText ? data.stream().map(new TextScan()::isText).toList() : List.of();
        this.budget =
                MAX_OVERLAP * data.stream().mapToLong(MemorySegment::byteSize).sum();
    }

    static void check(ArrayNode node) {
        ViewValidator check = new ViewValidator(node);
        MemorySegment views = node.buffers().values();
        for (long row = 0; row < node.length(); row++) {
            long head = views.getAtIndex(JAVA_LONG_UNALIGNED, 2 * row);
            long tail = views.getAtIndex(JAVA_LONG_UNALIGNED, 2 * row + 1);
            int size = (int) head;
            if (size < 0 || size > ByteViews.MAX_INLINE) {
                check.pointer(row, (int) tail, tail >> Integer.SIZE);
            } else if (node.isValid(row)) {
                check.inline(row, head, tail);
            }
        }
    }

    private void inline(long row, long head, long tail) {
        int size = (int) head;
        // Consumers compare short views as whole words.
        long padding = size < ByteViews.PREFIX
                ? (head >>> (Integer.SIZE + Byte.SIZE * size)) | tail
                : size == ByteViews.MAX_INLINE ? 0 : tail >>> (Byte.SIZE * (size - ByteViews.PREFIX));
        if (padding != 0) {
            throw node.error(Code.OFFSET, row, "found a view of " + size + " bytes that is not padded with zeros");
        }
        if (holdsText && ((head | tail) & HIGH_BITS) != 0) {
            node.text(row);
        }
    }

    /** Its range counts under a null too, since arrow-rs and Polars follow it. */
    private void pointer(long row, int buffer, long start) {
        long size = node.bytes(row).byteSize();
        if (!holdsText || !node.isValid(row)) {
            return;
        }
        MemorySegment bytes = data.get(buffer);
        if (allText.get(buffer) && TextScan.isBoundary(bytes, start) && TextScan.isBoundary(bytes, start + size)) {
            return;
        }
        budget -= size;
        if (budget < 0) {
            String problem = "its views pass the limit of " + MAX_OVERLAP + " times their bytes, not all of them text";
            throw node.error(Code.LAYOUT, row, problem);
        }
        node.text(row);
    }
}
