package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Metadata;
import java.time.DateTimeException;
import java.util.function.Function;

/** Reads text in any layout. */
public final class Texts {
    /** PostgreSQL's driver marks its types, and sends their form on the wire. */
    private static final String POSTGRES_TYPE = "ADBC:postgresql:typname";

    private Texts() {}

    /** Older writers do not mark their text. Bytes that are marked as something else are not text by chance. */
    static ValueRule<String> strings(Match match) {
        boolean plainBinary = match.family() == Family.BINARY
                && match.metadata(Metadata.EXTENSION_NAME) == null
                && match.metadata(POSTGRES_TYPE) == null;
        return match.family() == Family.TEXT || plainBinary ? ArrayNode::text : spelled(match, "String", "text");
    }

    /** Reads the binary types that have one text. */
    public static ValueRule<String> spelled(Match match, String javaType, String expected) {
        if (match.family() != Family.BINARY) {
            return match.mismatch(javaType, expected);
        }
        return switch (match.hasExtension("arrow.uuid") ? "uuid" : match.metadata(POSTGRES_TYPE)) {
            case "uuid" -> Binaries.uuids(match).then((node, row, uuid) -> uuid.toString());
            case "json" -> ArrayNode::text;
            // The first byte is the version of the form.
            case "jsonb" ->
                (node, row) -> node.text(row)
                        .substring((int) Math.min(1, node.bytes(row).byteSize()));
            case null, default -> match.mismatch(javaType, expected);
        };
    }

    /** Returns the rule of text, for a Java type that is stored as such. */
    static ValueRule<String> text(Match match, String javaType, String expected) {
        return match.family() == Family.TEXT ? ArrayNode::text : match.mismatch(javaType, expected);
    }

    /** Returns the rule of text through one of the JDK's parsers, which reads text of the given {@code form}. */
    static <T> ValueRule<T> parsed(Match match, String javaType, String form, Function<String, T> parser) {
        return text(match, javaType, form).then((node, row, text) -> {
            try {
                return parser.apply(text);
            } catch (DateTimeException | IllegalArgumentException e) {
                throw node.error(
                        Code.VALUE, row, "found " + Failures.quote(text) + ", but " + javaType + " reads " + form);
            }
        });
    }
}
