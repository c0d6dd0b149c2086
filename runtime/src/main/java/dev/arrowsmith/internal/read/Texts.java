package dev.arrowsmith.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.schema.Utf8;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;

/** Decodes text in any layout. */
public final class Texts {
    /** Consecutive strings of up to this many bytes are copied to the heap together. */
    private static final int MAX_STAGED = 1 << 18;

    private Texts() {}

    /** Returns a decoder of plain, present text as it is. */
    public static Decoder<String> strings(Source source) {
        // Rows with the same dictionary value share a string, and two bytes of UTF-8 can be one of Latin-1.
        source.copiesBytes(source.family() == Family.TEXT && !source.isEncoded() ? 0.5 : 0);
        if (source.family() != Family.BINARY) {
            return decoder(source, "String", "text");
        }
        return isPlainBinary(source) ? Decoder.perCell(ArrayNode::text) : spelled(source, "String", "text");
    }

    /** Older writers do not mark their text. Bytes that are marked as something else are not text by chance. */
    private static boolean isPlainBinary(Source source) {
        return source.metadata(Metadata.EXTENSION_NAME) == null && source.metadata("ADBC:postgresql:typname") == null;
    }

    /** Reads the binary types that have one text. PostgreSQL's driver marks them, and sends their form on the wire. */
    public static Decoder<String> spelled(Source source, String javaType, String expected) {
        if (source.family() != Family.BINARY) {
            return source.mismatch(javaType, expected);
        }
        return switch (source.hasExtension("arrow.uuid") ? "uuid" : source.metadata("ADBC:postgresql:typname")) {
            case "uuid" -> Binaries.uuids(source).then((node, row, uuid) -> uuid.toString());
            case "json" -> Decoder.perCell(ArrayNode::text);
            // The first byte is the version of the form.
            case "jsonb" ->
                Decoder.perCell(ArrayNode::text).then((node, row, text) -> text.substring(Math.min(1, text.length())));
            case null, default -> source.mismatch(javaType, expected);
        };
    }

    /** Returns a decoder of plain, present text for a Java type that is stored as such. */
    public static Decoder<String> decoder(Source source, String javaType, String expected) {
        if (source.family() != Family.TEXT) {
            return source.mismatch(javaType, expected);
        }
        Decoder<String> oneByOne = Decoder.perCell(ArrayNode::text);
        return source.type().layout() == Layout.VIEW ? oneByOne : (node, cells) -> staged(node, cells, oneByOne);
    }

    /** Returns a decoder of text through one of the JDK's parsers, which reads text of the given {@code form}. */
    static <T> Decoder<T> parsed(Source source, String javaType, String form, Function<String, T> parser) {
        return decoder(source, javaType, form).then((node, row, text) -> {
            try {
                return parser.apply(text);
            } catch (DateTimeException | IllegalArgumentException e) {
                throw node.error(
                        Code.VALUE, row, "found " + Failures.quote(text) + ", but " + javaType + " reads " + form);
            }
        });
    }

    /** Decodes the rows' bytes in one call, and cuts the text up where that has a character for each byte. */
    private static List<String> staged(ArrayNode node, Cells cells, Decoder<String> oneByOne) {
        int count = cells.count();
        if (count < 2) {
            return oneByOne.decode(node, cells);
        }
        Ranges ranges = Ranges.of(node, cells);
        long from = ranges.start(0);
        long span = ranges.start(count - 1) + ranges.size(count - 1) - from;
        if (span <= 0 || span > Math.min(MAX_STAGED, 256L * count)) {
            return oneByOne.decode(node, cells);
        }
        byte[] stage = (byte[]) cells.workspace.array(Primitive.BYTE, (int) span);
        Primitive.BYTE.copyIn(node.buffers().data(), from, stage, (int) span);
        String block = Utf8.decode(stage, 0, (int) span);
        String ascii = block != null && block.length() == span ? block : null;
        if (ascii != null && ranges.firstIfAdjacent() == from && ranges.before(count) == span) {
            return new LazyValues<>(count) {
                @Override
                public String get(int position) {
                    return ascii.substring((int) ranges.before(position), (int) ranges.before(position + 1));
                }
            };
        }
        Values<String> values = new Values<>(count);
        for (int i = 0; i < count; i++) {
            long start = ranges.start(i) - from;
            int size = ranges.size(i);
            String text = null;
            if (start >= 0 && start + size <= span) {
                int at = (int) start;
                text = ascii != null ? ascii.substring(at, at + size) : Utf8.decode(stage, at, size);
            }
            values.put(i, text != null ? text : node.text(cells.at(i)));
        }
        return values;
    }
}
