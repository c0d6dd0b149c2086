package dev.arrowsmith.parquet.internal.schema;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Json;
import dev.arrowsmith.parquet.internal.format.Footer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Spark says in a footer about how it stored times.
 *
 * @param byAnyVersion whether Spark wrote the file, and so its INT96 values are whole microseconds
 * @param julian whether dates and timestamps before 1582 are in the Julian calendar
 * @param julianInt96 the same for INT96 values
 * @param inUtc whether the writer's zone, in which it reckoned those, is known to be UTC
 */
public record SparkFile(boolean byAnyVersion, boolean julian, boolean julianInt96, boolean inUtc) {
    public static final String SCHEMA_KEY = "org.apache.spark.sql.parquet.row.metadata";

    /** Its keys describe the stored bytes. They would be wrong about a file that is written from what we read. */
    static final String PREFIX = "org.apache.spark.";

    static SparkFile of(Footer footer) {
        String version = footer.value(PREFIX + "version");
        // The oldest did not give their version. Others copy Spark's schema, but none writes with parquet-mr.
        if (version == null && footer.value(SCHEMA_KEY) != null && footer.isCreatedBy("parquet-mr")) {
            version = "2.";
        }
        boolean old = version != null && (version.startsWith("1.") || version.startsWith("2."));
        return new SparkFile(
                version != null,
                old || footer.value(PREFIX + "legacyDateTime") != null,
                old || (version != null && version.startsWith("3.0.")) || footer.value(PREFIX + "legacyINT96") != null,
                List.of("UTC", "Etc/UTC", "GMT", "Z", "+00:00")
                        .contains(requireNonNullElse(footer.value(PREFIX + "timeZone"), "")));
    }

    /** Returns Spark's schema as far as it says more than Parquet's: its intervals, which it stores as plain numbers. */
    static @Nullable Field declaredSchema(Footer footer) {
        String json = footer.value(SCHEMA_KEY);
        return json != null && json.contains("interval") ? field("", Json.parse(json)) : null;
    }

    private static Field field(String name, Json type) {
        String simple = requireNonNullElse(type.text(), "");
        Field field = switch (requireNonNullElse(type.get("type").text(), "")) {
            case "struct" ->
                Field.of(
                        "+s",
                        type.get("fields").items().stream()
                                .map(member -> field(
                                        requireNonNullElse(member.get("name").text(), ""), member.get("type")))
                                .toList());
            case "array" -> Field.of("+l", field("element", type.get("elementType")));
            case "map" ->
                Field.of(
                        "+m",
                        Field.of("+s", field("key", type.get("keyType")), field("value", type.get("valueType")))
                                .named("key_value"));
            default ->
                Field.of(
                        simple.matches("interval (year|month).*")
                                ? "tiM"
                                : simple.startsWith("interval ") ? "tDu" : "n");
        };
        return field.named(name);
    }
}
