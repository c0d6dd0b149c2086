package dev.arrowsmith.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes fields of every type, and values that suit them. */
record RandomSchemas(Random random) {
    private static final List<String> LEAVES = List.of(
            "n",
            "b",
            "c",
            "S",
            "i",
            "L",
            "e",
            "f",
            "g",
            "u",
            "U",
            "vu",
            "z",
            "vz",
            "w:3",
            "w:0",
            "d:9,2,32",
            "d:40,2,256",
            "tdD",
            "tdm",
            "tts",
            "tsu:UTC",
            "tsn:",
            "tDm",
            "tiM",
            "tin");
    private static final List<String> TEXTS = List.of("", "a", "Zürich", "東京 😀", "x".repeat(300));

    Field batch() {
        return Field.of("+s", members(0));
    }

    private List<Field> members(int depth) {
        return IntStream.range(0, random.nextInt(1, 4))
                .mapToObj(k -> field(depth + 1).named("c" + k))
                .toList();
    }

    private Field field(int depth) {
        Field field = switch (depth > 3 ? -1 : random.nextInt(16)) {
            case 0, 1 -> Field.of(pick(List.of("+l", "+L", "+vl", "+w:2", "+w:0")), field(depth + 1));
            case 2, 3 -> Field.of("+s", random.nextInt(9) == 0 ? List.of() : members(depth));
            case 4 -> (Field) ArrowField.map("", ArrowField.of("", String.class), field(depth + 1));
            case 5 ->
                Field.of(
                        pick(List.of("+ud:3,1", "+us:3,1")),
                        field(depth + 1).named("a").withNullable(true),
                        field(depth + 1).named("b"));
            case 6 -> Field.encoded(pick(List.of("s", "I")), field(depth + 1));
            case 7 -> Field.of("+r", Field.of("i"), field(depth + 1));
            default -> Field.of(pick(LEAVES));
        };
        return field.withNullable(random.nextInt(4) > 0);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns a value that is not null, where the type has one. */
    Object value(Field encoded) {
        Field field = encoded.decoded("");
        DataType type = field.type();
        return switch (type.family()) {
            case NULL, RUN_END -> null;
            case BOOLEAN -> random.nextBoolean();
            case INTEGER, FLOAT, DECIMAL -> random.nextInt(100);
            case TEXT -> pick(TEXTS);
            case BINARY ->
                pick(TEXTS)
                        .repeat(3)
                        .concat("abc")
                        .substring(0, type.layout() == Layout.FIXED ? type.width() : 3)
                        .replaceAll("\\P{ASCII}", "x")
                        .getBytes(UTF_8);
            case DATE -> LocalDate.ofEpochDay(random.nextInt(9));
            case TIME -> LocalTime.ofSecondOfDay(random.nextInt(9));
            case TIMESTAMP ->
                type.clock().zone().isEmpty()
                        ? LocalDate.EPOCH.atStartOfDay()
                        : Instant.ofEpochSecond(random.nextInt(9));
            case DURATION -> Duration.ofSeconds(random.nextInt(9));
            case INTERVAL -> new ArrowInterval(random.nextInt(9), 0, 0);
            case LIST ->
                Stream.generate(() -> orNull(field.fields().getFirst()))
                        .limit(type.layout() == Layout.FIXED_LIST ? type.width() : random.nextInt(4))
                        .toList();
            case MAP ->
                Collections.singletonMap(
                        pick(TEXTS), orNull(field.fields().getFirst().fields().getLast()));
            case STRUCT ->
                ArrowRow.of(field, field.fields().stream().map(this::orNull).toArray());
            case UNION -> {
                Field chosen = pick(field.fields());
                yield ArrowRow.of(Field.of("+s", chosen), new Object[] {value(chosen)});
            }
        };
    }

    private Object orNull(Field field) {
        return field.nullable()
                        && field.decoded("").nullable()
                        && field.decoded("").type().family() != Family.UNION
                        && random.nextInt(4) == 0
                ? null
                : value(field);
    }
}
