package dev.arrowsmith.adbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.CellValues;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Family;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Appends random nested rows to DuckDB tables whose types are near theirs. */
class NestedAppendTest extends Contract {
    /** Types that hold numbers, each with some of its values. */
    private static final Map<String, List<String>> NUMBERS = new TreeMap<>(Map.of(
            "TINYINT", List.of("1", "-128"),
            "INTEGER", List.of("1", "300", "16777217"),
            "BIGINT", List.of("1", "-5", "9007199254740993"),
            "FLOAT", List.of("1", "0.5", "16777216"),
            "DOUBLE", List.of("1", "2.5", "0.125", "4294967297"),
            "DECIMAL(9,1)", List.of("1", "2.5"),
            "DECIMAL(24,3)", List.of("1", "0.125", "9007199254740993.5"),
            "VARCHAR", List.of("1", "2.5", "300", "9007199254740993")));

    private static final List<String> SCALARS = List.copyOf(NUMBERS.keySet());
    private static final List<String> NAMES = List.of("unit_price", "qty", "a b", "select", "it's");

    private sealed interface Type {}

    private record Scalar(String sql) implements Type {}

    private record ListOf(Type element) implements Type {}

    private record MapOf(Type value) implements Type {}

    private record StructOf(List<Map.Entry<String, Type>> members) implements Type {}

    private final Random random = new Random(11);

    NestedAppendTest() {
        super(Peer.DUCKDB);
    }

    @Test
    void eachAppendReadsBackEqualOrIsRefusedAndChangesNothing() {
        int kept = 0;
        int refused = 0;
        for (int round = 0; round < 200; round++) {
            Type given = struct(3);
            Type target = near(given);
            db.execute("CREATE OR REPLACE TABLE t (n INT, v " + sql(target) + "); INSERT INTO t (n) VALUES (-1)");
            String rows = IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(n -> "SELECT %s AS n, CAST(%s AS %s) AS v".formatted(n, value(given), sql(given)))
                    .collect(joining(" UNION ALL "));
            List<Object> expected = contents(rows);
            Throwable failure = catchThrowable(() -> append("t", db.query(rows)));
            String attempt = rows + "\ninto " + sql(target) + "\n" + failure;
            if (failure == null) {
                kept++;
                assertThat(contents("FROM t WHERE n >= 0")).as(attempt).isEqualTo(expected);
            } else {
                refused++;
                assertThat(failure).as(attempt).isInstanceOfSatisfying(ArrowException.class, e -> {
                    assertThat(e.code()).as(attempt).isIn(Code.TYPE, Code.VALUE);
                    assertThat(e.column().orElseThrow()).startsWith("v");
                });
                assertThat(count("t")).as(attempt).isOne();
            }
        }
        assertThat(List.of(kept, refused)).allMatch(outcomes -> outcomes > 30);
    }

    private Type type(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0, 1 -> new Scalar(pick(SCALARS));
            case 2 -> new ListOf(type(depth - 1));
            case 3 -> new MapOf(type(depth - 1));
            default -> struct(depth);
        };
    }

    private Type struct(int depth) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        return new StructOf(names.subList(0, 1 + random.nextInt(3)).stream()
                .map(name -> Map.entry(name, type(depth - 1)))
                .toList());
    }

    private Type near(Type type) {
        return switch (type) {
            case Scalar scalar -> random.nextBoolean() ? scalar : new Scalar(pick(SCALARS));
            case ListOf list -> new ListOf(near(list.element()));
            case MapOf map -> new MapOf(near(map.value()));
            case StructOf struct -> {
                List<Map.Entry<String, Type>> members = new ArrayList<>();
                for (Map.Entry<String, Type> member : struct.members()) {
                    String name = member.getKey();
                    switch (random.nextInt(16)) {
                        case 0 -> members.add(Map.entry(name + "2", member.getValue()));
                        case 1 -> {}
                        case 2, 3, 4 ->
                            members.add(Map.entry("_" + name.toUpperCase(Locale.ROOT), near(member.getValue())));
                        default -> members.add(Map.entry(name, near(member.getValue())));
                    }
                }
                if (members.isEmpty() || random.nextInt(4) == 0) {
                    members.add(Map.entry("more", type(1)));
                }
                Collections.shuffle(members, random);
                yield new StructOf(members);
            }
        };
    }

    private static String sql(Type type) {
        return switch (type) {
            case Scalar scalar -> scalar.sql();
            case ListOf list -> sql(list.element()) + "[]";
            case MapOf map -> "MAP(VARCHAR, " + sql(map.value()) + ")";
            case StructOf struct ->
                struct.members().stream()
                        .map(member -> quote(member.getKey()) + " " + sql(member.getValue()))
                        .collect(joining(", ", "STRUCT(", ")"));
        };
    }

    private String value(Type type) {
        if (random.nextInt(10) == 0) {
            return "NULL";
        }
        IntStream few = IntStream.range(0, random.nextInt(3));
        return switch (type) {
            case Scalar scalar -> "'" + pick(NUMBERS.get(scalar.sql())) + "'";
            case ListOf list -> few.mapToObj(i -> value(list.element())).collect(joining(", ", "[", "]"));
            case MapOf map ->
                few.mapToObj(i -> "'k" + i + "': " + value(map.value())).collect(joining(", ", "MAP {", "}"));
            case StructOf struct ->
                struct.members().stream()
                        .map(member -> quote(member.getKey()) + ": " + value(member.getValue()))
                        .collect(joining(", ", "{", "}"));
        };
    }

    private List<Object> contents(String query) {
        try (ImportedArray rows =
                NativeData.takeOver(db.query("FROM (" + query + ") ORDER BY n").readAll())) {
            ArrayNode batch = rows.open();
            return LongStream.range(0, batch.length())
                    .mapToObj(row -> meaning(batch, row))
                    .toList();
        }
    }

    /** Returns a value without its type: numbers as decimals, and members under loose names, unless they are null. */
    private static Object meaning(ArrayNode node, long row) {
        if (node.isNull(row)) {
            return "null";
        }
        if (node.type().isList()) {
            return LongStream.range(0, node.size(row))
                    .mapToObj(i -> meaning(node.child(0), node.start(row) + i))
                    .toList();
        }
        if (node.type().family() == Family.STRUCT) {
            return IntStream.range(0, node.field().children().size())
                    .mapToObj(node::child)
                    .filter(member -> !member.isNull(row))
                    .collect(Collectors.toMap(
                            member -> member.field().name().replace("_", "").toLowerCase(Locale.ROOT),
                            member -> meaning(member, row)));
        }
        return switch (CellValues.read(node, row)) {
            case Float number -> new BigDecimal(number).stripTrailingZeros();
            case Double number -> new BigDecimal(number).stripTrailingZeros();
            case String key when key.startsWith("k") -> key;
            case Object other -> new BigDecimal(other.toString()).stripTrailingZeros();
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
