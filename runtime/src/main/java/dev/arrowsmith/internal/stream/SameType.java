package dev.arrowsmith.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FlatShape;
import dev.arrowsmith.internal.schema.Metadata;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Decides whether a batch may be read by its stream's schema. Nullability and plain metadata may differ. */
final class SameType {
    private SameType() {}

    static void require(Field expected, Field found, long batch) {
        compare(expected, found, "", batch);
    }

    /** Returns the first of two fields of the same type, but nullable wherever the second is. */
    static Field admittingNullsOf(Field field, Field other) {
        if (field.equals(other)) {
            return field;
        }
        List<Field> children = IntStream.range(0, field.fields().size())
                .mapToObj(i ->
                        admittingNullsOf(field.fields().get(i), other.fields().get(i)))
                .toList();
        Field dictionary = field.dictionary();
        return new Field(
                field.name(),
                field.format(),
                field.flags() | (other.flags() & Field.NULLABLE),
                field.rawMetadata(),
                children,
                dictionary == null ? null : admittingNullsOf(dictionary, requireNonNull(other.dictionary())));
    }

    private static void compare(Field expected, Field found, String path, long batch) {
        if (!meaning(expected).equals(meaning(found))) {
            String problem = "batch " + batch + " has " + found + ", but the stream has " + expected;
            throw Failures.at(Code.TYPE, path, problem);
        }
        for (int i = 0; i < expected.fields().size(); i++) {
            Field child = expected.fields().get(i);
            // A map's key and value are matched by position.
            boolean entries = expected.format().equals("+m");
            for (int j = 0; j < (entries ? 2 : 1); j++) {
                Field other = found.fields().get(i);
                compare(
                        entries ? child.fields().get(j) : child,
                        entries ? other.fields().get(j) : other,
                        Failures.join(path, child.name()),
                        batch);
            }
        }
        Field dictionary = expected.dictionary();
        if (dictionary != null) {
            compare(dictionary, requireNonNull(found.dictionary()), path, batch);
        }
    }

    /** Returns all that decides what the field's own buffers mean. Its format may be one that only its producer knows. */
    private static List<Object> meaning(Field field) {
        boolean named = field.format().equals("+s") || field.format().startsWith("+u");
        Map<String, String> metadata = field.metadata();
        boolean shaped = !metadata.getOrDefault(FlatShape.RANK, "1").equals("1");
        return Arrays.asList(
                field.format(),
                field.dictionary() != null,
                named ? field.fields().stream().map(Field::name).toList() : List.of(),
                field.extension(),
                metadata.getOrDefault(Metadata.EXTENSION_METADATA, ""),
                shaped ? metadata.getOrDefault(FlatShape.DIMS, "") : "");
    }
}
