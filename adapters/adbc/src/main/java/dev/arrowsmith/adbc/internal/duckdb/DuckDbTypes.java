package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.ColumnRule;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.ingest.SourceBatches;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Opaque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** DuckDB's types, as {@code DESCRIBE} spells them and as they relate to Arrow's. */
final class DuckDbTypes {
    private static final Pattern ASCII_CAPITAL = Pattern.compile("[A-Z]");
    private static final Pattern MEMBER = Pattern.compile("(?:\"((?:[^\"]++|\"\")*+)\"|(\\S++)) (.*)", Pattern.DOTALL);

    private static final String HUGEINT_FORMAT = "d:38,0";
    private static final int HUGEINT_BYTES = 16;
    private static final String TIME_FORMAT = "ttu";

    private DuckDbTypes() {}

    /** Reads the rows of a {@code DESCRIBE}. */
    static List<SqlType.Member> columns(List<Row> description) {
        return description.stream()
                .map(row -> new SqlType.Member(row.text(0), parse(row.text(1))))
                .toList();
    }

    static SqlType parse(String sql) {
        if (sql.endsWith("]")) {
            return SqlType.list(sql, parse(sql.substring(0, sql.lastIndexOf('['))));
        }
        if (sql.startsWith("MAP(")) {
            List<String> parts = arguments(sql);
            return new SqlType(
                    sql,
                    SqlType.Kind.MAP,
                    List.of(
                            new SqlType.Member("key", parse(parts.getFirst())),
                            new SqlType.Member("value", parse(parts.getLast()))));
        }
        if (sql.startsWith("STRUCT(") || sql.startsWith("UNION(")) {
            SqlType.Kind kind = sql.startsWith("UNION(") ? SqlType.Kind.UNION : SqlType.Kind.STRUCT;
            return new SqlType(
                    sql, kind, arguments(sql).stream().map(DuckDbTypes::member).toList());
        }
        return sql.startsWith("TUPLE(") ? new SqlType(sql, SqlType.Kind.FITTED, List.of()) : SqlType.scalar(sql);
    }

    private static SqlType.Member member(String declaration) {
        Matcher parts = MEMBER.matcher(declaration);
        if (!parts.matches()) {
            return new SqlType.Member("", parse(declaration));
        }
        String name = parts.group(1) == null ? parts.group(2) : parts.group(1).replace("\"\"", "\"");
        return new SqlType.Member(name, parse(parts.group(3)));
    }

    /** Splits what stands in a type's parentheses at its own commas. */
    private static List<String> arguments(String sql) {
        List<String> arguments = new ArrayList<>();
        int start = sql.indexOf('(') + 1;
        int depth = 0;
        for (int i = start; i < sql.length(); i++) {
            char c = sql.charAt(i);
            if (c == '"' || c == '\'') {
                i = Math.max(i, sql.indexOf(c, i + 1));
            } else if (depth == 0 && (c == ',' || c == ')')) {
                arguments.add(sql.substring(start, i).strip());
                start = i + 1;
            } else {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            }
        }
        return arguments;
    }

    /** Whether a result has a format that the driver also uses for a type that does not fit it. */
    static boolean mayHideType(Field field) {
        return field.format().startsWith(HUGEINT_FORMAT)
                || field.format().equals(TIME_FORMAT)
                || field.fields().stream().anyMatch(DuckDbTypes::mayHideType);
    }

    /** Marks what is truly a {@code UHUGEINT}, which then reads exactly, or a {@code TIMETZ}, which is then refused. */
    static Field reveal(Field field, SqlType type) {
        if (type.sql().equals("UHUGEINT") && field.format().startsWith(HUGEINT_FORMAT)) {
            return opaque(Field.of("w:16").named(field.name()).withNullable(true), "uhugeint");
        }
        if (type.sql().equals("TIME WITH TIME ZONE") && field.format().equals(TIME_FORMAT)) {
            return opaque(field, SourceBatches.TIME_WITHOUT_ITS_OFFSET);
        }
        if (field.type().family() == Family.MAP) {
            return field.withChildren(List.of(revealMembers(field.fields().getFirst(), type.members())));
        }
        return revealMembers(field, type.members());
    }

    static Field revealMembers(Field parent, List<SqlType.Member> members) {
        return members.isEmpty() || members.size() != parent.fields().size()
                ? parent
                : parent.withChildren(IntStream.range(0, members.size())
                        .mapToObj(i ->
                                reveal(parent.fields().get(i), members.get(i).type()))
                        .toList());
    }

    /** Gives what a lossless export has marked the form that it has in other results. */
    static Field fromLossless(Field field) {
        return switch (requireNonNullElse(Opaque.typeName(field), "")) {
            case "hugeint" -> Field.of(HUGEINT_FORMAT).named(field.name()).withNullable(true);
            case "time_tz" -> opaque(field, SourceBatches.TIME_WITHOUT_ITS_OFFSET);
            default ->
                field.withChildren(
                        field.fields().stream().map(DuckDbTypes::fromLossless).toList());
        };
    }

    private static Field opaque(Field storage, String typeName) {
        return storage.withMetadata(Metadata.extension(
                Opaque.EXTENSION, "{\"type_name\":\"" + typeName + "\",\"vendor_name\":\"DuckDB\"}"));
    }

    /** Refuses the valid Arrow data that DuckDB would change without an error, or fail on without naming it. */
    static void requireStorable(Field parent, String path, boolean encoded) {
        requireKnown(parent.type(), path);
        Field dictionary = parent.dictionary();
        if (dictionary != null) {
            requireStorable(dictionary, path, /* encoded= */ true);
        }
        Family family = parent.type().family();
        if (family == Family.RUN_END && !parent.decoded(path).fields().isEmpty()) {
            throw refusal(path, "DuckDB takes no runs of structs, lists or other nested values. Decode it");
        }
        if (encoded
                && family == Family.UNION
                && !ColumnRule.numberCases(parent).field().format().equals(parent.format())) {
            throw refusal(path, "in a dictionary, DuckDB would take a union's type ids for positions. Decode it");
        }
        Map<String, String> names = new HashMap<>();
        for (Field child : parent.fields()) {
            boolean named = family == Family.STRUCT || family == Family.UNION;
            String childPath = named ? Failures.join(path, child.name()) : path;
            String earlier = named ? names.put(asciiLowerCase(child.name()), child.name()) : null;
            Field values = child.dictionary();
            if (earlier != null) {
                throw refusal(childPath, "DuckDB cannot tell it from '" + earlier + "'. Rename one");
            }
            if (named && child.name().isEmpty() && !path.isEmpty()) {
                throw refusal(path, "one of its members has an empty name, which DuckDB would replace");
            }
            if (parent.type().layout() == Layout.FIXED_LIST
                    && values != null
                    && values.type().family() != Family.TEXT) {
                throw refusal(path, "in a fixed-size list, DuckDB would store a dictionary's indices. Decode it");
            }
            requireStorable(child, childPath, encoded || family == Family.RUN_END);
        }
    }

    private static void requireKnown(DataType type, String path) {
        if (type.kind() == Kind.FLOAT16) {
            throw refusal(path, "DuckDB has no FLOAT16. Choose FLOAT32");
        }
        if (type.layout() == Layout.DENSE_UNION) {
            throw refusal(path, "DuckDB takes no DENSE_UNION. Choose SPARSE_UNION");
        }
        if (type.family() == Family.DECIMAL && type.width() > HUGEINT_BYTES) {
            throw refusal(path, "DuckDB has no DECIMAL256. Choose DECIMAL128, with a precision of at most 38");
        }
        if (type.family() == Family.DECIMAL && type.decimal().scale() < 0) {
            throw refusal(path, "DuckDB has no decimal with a negative scale. Set scale = 0");
        }
    }

    private static String asciiLowerCase(String name) {
        return ASCII_CAPITAL.matcher(name).replaceAll(found -> found.group().toLowerCase(Locale.ROOT));
    }

    private static ArrowException refusal(String path, String problem) {
        return new ArrowException(Code.TYPE, path, Failures.NO_ROW, problem);
    }
}
