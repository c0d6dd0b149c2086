package dev.arrowsmith.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import java.util.List;
import java.util.Set;

/** What makes a field well formed. */
public final class FieldRules {
    private FieldRules() {}

    /** Refuses a schema that is too deep or too large, as one with a cycle is. */
    public static void requireWithinLimits(int depth, long fields) {
        if (depth > Limits.DEPTH) {
            throw new ArrowException(
                    Code.LAYOUT, "The schema is nested deeper than the limit of " + Limits.DEPTH + ", or has a cycle");
        }
        if (fields > Limits.FIELDS) {
            throw new ArrowException(Code.LAYOUT, "The schema has more fields than the limit of " + Limits.FIELDS);
        }
    }

    /** Refuses a schema with too many bytes of names, formats and metadata. */
    public static void requireTextWithinLimit(long bytes) {
        if (bytes > Limits.SCHEMA_BYTES) {
            throw new ArrowException(
                    Code.LAYOUT, "The schema's names and metadata pass the limit of " + Limits.SCHEMA_BYTES + " bytes");
        }
    }

    /** Refuses a user's text that a C string cannot carry. */
    public static String requireCString(String text, String what) {
        if (requireNonNull(text, what).indexOf('\0') >= 0 || Utf8.indexOfLoneSurrogate(text) >= 0) {
            throw new IllegalArgumentException(
                    "The " + what + " " + Failures.quote(text) + " holds a NUL or a lone surrogate");
        }
        return text;
    }

    /** Refuses a user's text that UTF-8 cannot carry. */
    static String requireText(String text, String what) {
        if (Utf8.indexOfLoneSurrogate(requireNonNull(text, what)) >= 0) {
            throw new IllegalArgumentException("The " + what + " " + Failures.quote(text) + " holds a lone surrogate");
        }
        return text;
    }

    static DataType typeOf(Field field, String path) {
        if (Opaque.isPrivate(field)) {
            String problem = "found the format " + Failures.quote(field.format()) + ", which only its producer knows";
            throw Failures.at(Code.TYPE, path, problem + ". Cast it there");
        }
        try {
            DataType type = Formats.parse(field.format());
            checkChildren(type, field.fields());
            require(field.dictionary() == null || type.family() == Family.INTEGER, "dictionary indices are integers");
            return Opaque.typeOf(field, type);
        } catch (IllegalArgumentException e) {
            String problem = "the format " + Failures.quote(field.format()) + " is malformed: " + e.getMessage();
            throw Failures.at(Code.LAYOUT, path, problem);
        }
    }

    private static void checkChildren(DataType type, List<Field> children) {
        int expected = switch (type.family()) {
            case STRUCT -> children.size();
            case UNION -> type.union().typeIds().size();
            case RUN_END -> 2;
            case LIST, MAP -> 1;
            default -> 0;
        };
        if (children.size() != expected) {
            throw new IllegalArgumentException("it takes " + expected + " children, but has " + children.size());
        }
        if (type.family() == Family.MAP) {
            Field entries = children.getFirst();
            require(entries.format().equals("+s") && entries.fields().size() == 2, "its child is a struct of two");
        } else if (type.family() == Family.RUN_END) {
            Field ends = children.getFirst();
            require(
                    Set.of("s", "i", "l").contains(ends.format()) && ends.dictionary() == null,
                    "run ends are signed integers of 16, 32 or 64 bits");
        }
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
