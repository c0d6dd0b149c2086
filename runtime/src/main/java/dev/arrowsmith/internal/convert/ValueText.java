package dev.arrowsmith.internal.convert;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.function.LongConsumer;

/** Writes one value for people to read. It stops once a cell is full, so a huge value costs no more than a small one. */
public final class ValueText {
    private static final int WIDTH = 40;

    private final StringBuilder out = new StringBuilder();

    private ValueText() {}

    public static String of(ArrayNode node, long row) {
        ValueText text = new ValueText();
        text.append(node, row);
        return text.out.toString();
    }

    /** Cuts a text to one line of a cell. */
    public static String fitted(String text) {
        String cut = text.codePointCount(0, text.length()) > WIDTH
                ? text.substring(0, text.offsetByCodePoints(0, WIDTH - 3)) + "..."
                : text;
        return cut.replace("\n", "\\n").replaceAll("\\p{Cntrl}", " ");
    }

    private void append(ArrayNode node, long row) {
        if (node.isNull(row)) {
            out.append("null");
        } else if (node.isEncoded()) {
            append(node.values(), node.valueIndex(row));
        } else if (node.type().isList()) {
            sequence('[', node.size(row), i -> append(node.child(0), node.start(row) + i), ']');
        } else if (node.type().family() == Family.STRUCT) {
            sequence('{', node.field().fields().size(), i -> member(node.child((int) i), row), '}');
        } else if (node.type().family() == Family.UNION) {
            member(node.child(node.caseOf(row)), node.caseRow(row));
        } else {
            out.append(scalar(node, row));
        }
    }

    private void member(ArrayNode child, long row) {
        out.append(child.field().name()).append(": ");
        append(child, row);
    }

    private void sequence(char open, long size, LongConsumer item, char close) {
        out.append(open);
        for (long i = 0; i < size && out.length() <= 2 * WIDTH; i++) {
            out.append(i == 0 ? "" : ", ");
            item.accept(i);
        }
        out.append(close);
    }

    private static Object scalar(ArrayNode node, long row) {
        return switch (node.type().family()) {
            case BOOLEAN -> node.integer(row) != 0;
            case INTEGER, FLOAT, DECIMAL -> Numbers.text(node, row);
            case TEXT -> new String(head(node, row), UTF_8);
            case BINARY -> "0x" + HexFormat.of().formatHex(head(node, row));
            case INTERVAL -> Temporals.interval(node, row);
            default -> temporal(node, row);
        };
    }

    private static Object temporal(ArrayNode node, long row) {
        try {
            return switch (node.type().family()) {
                case DATE -> Temporals.date(node, row);
                case TIME -> Temporals.time(node, row);
                case DURATION -> Temporals.duration(node, row);
                default ->
                    Timestamps.instant(node, row)
                            .toString()
                            .replace("Z", node.type().clock().zone().isEmpty() ? "" : "Z");
            };
        } catch (ArrowException beyondJavaTime) {
            return node.integer(row);
        }
    }

    private static byte[] head(ArrayNode node, long row) {
        MemorySegment bytes = node.bytes(row);
        return bytes.asSlice(0, Math.min(bytes.byteSize(), 4 * WIDTH + 4)).toArray(JAVA_BYTE);
    }
}
