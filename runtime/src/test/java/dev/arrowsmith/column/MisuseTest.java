package dev.arrowsmith.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.RawValues;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Calls the builders and readers at random, with any index and any value. Each call throws a plain exception or works, and
 * whatever is exported is valid. The property {@code arrowsmith.seeds} tries more.
 */
class MisuseTest {
    private static final int CALLS = 1500;
    private static final List<Class<?>> TYPES = List.of(
            Object.class,
            String.class,
            byte[].class,
            Long.class,
            int[].class,
            BigDecimal.class,
            Instant.class,
            OffsetDateTime.class,
            Period.class,
            UUID.class,
            Code.class,
            Thread.class);

    private static long exportedRows;

    private Random random;
    private RandomSchemas schemas;

    /** The indices that the product has given out lately, right or stale. */
    private final List<Integer> indices = new ArrayList<>(List.of(0));

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("arrowsmith.seeds", 80));
    }

    @AfterAll
    static void enoughWasExported() {
        assertThat(exportedRows).isGreaterThan(10_000);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onlyExceptionsOrValidArrow(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        schemas = new RandomSchemas(random);
        Field schema = schemas.batch();
        try (BatchBuilder batch = BatchBuilder.of(schema)) {
            List<ColumnBuilder> builders = new ArrayList<>();
            IntStream.range(0, schema.fields().size()).forEach(k -> collect(batch.column(k), builders));
            for (int call = 0; call < CALLS; call++) {
                int choice = random.nextInt(500);
                if (choice == 0 || call == CALLS - 1) {
                    List<ArrowData> exported = new ArrayList<>();
                    attempt(() -> exported.add(batch.export()));
                    exported.forEach(this::check);
                } else if (choice < 5) {
                    batch.dropRow();
                    IntStream.range(0, random.nextInt(300)).forEach(row -> addRow(batch, schema));
                } else if (choice < 60) {
                    batch.dropRow();
                } else if (choice < 160) {
                    attempt(() -> note(batch.next()));
                } else {
                    attempt(() -> misuse(schemas.pick(builders)));
                }
            }
        }
    }

    /** A row that is dropped must leave no trace, however it was misused. */
    @ParameterizedTest
    @MethodSource("seeds")
    void rowsAroundDroppedOnesArriveAsTheyWereGiven(int seed) {
        random = new Random(~seed * 0x9E3779B97F4A7C15L);
        schemas = new RandomSchemas(random);
        Field schema = schemas.batch();
        List<ArrowRow> kept = new ArrayList<>();
        try (BatchBuilder batch = BatchBuilder.of(schema)) {
            List<ColumnBuilder> builders = new ArrayList<>();
            IntStream.range(0, schema.fields().size()).forEach(k -> collect(batch.column(k), builders));
            for (int row = 0; row < 600; row++) {
                kept.add(addRow(batch, schema));
                if (random.nextInt(3) == 0) {
                    note(batch.next());
                    IntStream.range(0, 8).forEach(call -> attempt(() -> misuse(schemas.pick(builders))));
                    batch.dropRow();
                }
            }
            ArrowData data = batch.export();
            data.validate();
            assertThat(ArrowRow.codec(schema).importRows(data)).isEqualTo(kept);
        }
    }

    private ArrowRow addRow(BatchBuilder batch, Field schema) {
        ArrowRow row = (ArrowRow) schemas.value(schema);
        int i = batch.next();
        for (int k = 0; k < schema.fields().size(); k++) {
            batch.column(k).set(i, row.get(k));
        }
        return row;
    }

    private static void collect(ColumnBuilder builder, List<ColumnBuilder> all) {
        all.add(builder);
        for (int k = 0; k < builder.field().children().size(); k++) {
            switch (builder) {
                case ListBuilder lists -> collect(lists.elements(), all);
                case StructBuilder struct -> collect(struct.column(k), all);
                case UnionBuilder union -> collect(union.column(k), all);
                default -> {}
            }
        }
    }

    private void misuse(ColumnBuilder builder) {
        int i = index();
        switch (random.nextInt(6)) {
            case 0 -> builder.setNull(i);
            case 1 -> builder.set(i, schemas.value(schemas.batch().fields().getFirst()));
            case 2 -> builder.set(i, schemas.value((Field) builder.field()));
            default -> misuseTyped(builder, i);
        }
    }

    private void misuseTyped(ColumnBuilder builder, int i) {
        long number = random.nextBoolean() ? random.nextInt(-1, 4) : random.nextLong();
        switch (builder) {
            case LongBuilder longs -> longs.set(i, number);
            case DoubleBuilder doubles -> doubles.set(i, number / 3.0);
            case TimeBuilder times -> times.setTicks(i, number);
            case BytesBuilder bytes -> bytes.set(i, new byte[] {(byte) number, 0, 0});
            case DictionaryBuilder dictionary -> dictionary.set(i, "\ud83d".repeat(random.nextInt(2)));
            case StructBuilder struct when random.nextBoolean() -> struct.setPresent(i);
            case StructBuilder struct -> note(struct.select(i, random.nextInt(-1, 3)));
            case UnionBuilder union -> note(union.select(i, random.nextInt(-1, 3)));
            case ListBuilder lists -> {
                switch (random.nextInt(8)) {
                    case 0, 1 -> lists.start(i, random.nextInt(100) == 0 ? 600 : random.nextInt(-1, 4));
                    case 2 ->
                        lists.setArray(
                                i, schemas.pick(List.of(new int[] {1, 300}, new float[2], new boolean[3], "no array")));
                    case 3 -> lists.endDistinct();
                    default -> note(lists.next());
                }
            }
            default -> builder.asBooleans().set(i, true);
        }
    }

    private void check(ArrowData data) {
        try (data) {
            data.validate();
            requireNullsAsDeclared(RawReader.of(data), (Field) data.field());
            assertThat(RawValues.of(data)).hasSize((int) data.length());
            exportedRows += data.length();
            misuseReaders(data.slice(0, data.length()));
        }
    }

    private static void requireNullsAsDeclared(RawReader array, Field field) {
        assertThat(field.nullable() || field.format().equals("n") || array.nullCount() == 0)
                .as("%s has no nulls", field)
                .isTrue();
        for (int k = 0; k < field.fields().size(); k++) {
            requireNullsAsDeclared(array.child(k), field.fields().get(k));
        }
    }

    @SuppressWarnings("try") // An early close is one of the misuses.
    private void misuseReaders(ArrowData data) {
        try (BatchReader batch = BatchReader.of(data)) {
            List<ColumnReader> columns = new ArrayList<>(List.of(batch.column(0)));
            for (int call = 0; call < CALLS / 3; call++) {
                ColumnReader column = schemas.pick(columns);
                int i = random.nextInt(-1, 6);
                attempt(() -> {
                    switch (random.nextInt(random.nextInt(100) > 0 ? 9 : 10)) {
                        case 0 -> note(batch.nextBlock());
                        case 1 -> columns.add(batch.column(i));
                        case 2 -> columns.add(column.asStruct().column(i));
                        case 3 -> columns.add(column.asLists().elements());
                        case 4 ->
                            columns.add(column.asUnion().column(column.asUnion().caseOf(i)));
                        case 5 -> note(column.asLists().element(i, random.nextInt(3)));
                        case 6 -> note(column.asInts().get(i));
                        case 7, 8 ->
                            note(column.as(schemas.pick(TYPES)).get(index()).hashCode() & 3);
                        default -> batch.close();
                    }
                });
            }
        }
    }

    private void note(int index) {
        indices.add(index);
    }

    private int index() {
        int recent = indices.get(Math.max(0, indices.size() - 1 - random.nextInt(3) / 2 * random.nextInt(5)));
        return random.nextInt(10) == 0 ? recent + random.nextInt(-2, 3) : recent;
    }

    private static void attempt(Runnable call) {
        try {
            call.run();
        } catch (ArrowException
                | IndexOutOfBoundsException
                | ConcurrentModificationException
                | IllegalArgumentException expected) {
            // Anything else fails the test.
        }
    }
}
