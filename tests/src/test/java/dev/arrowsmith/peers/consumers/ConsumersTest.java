package dev.arrowsmith.peers.consumers;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.Adbc;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds {@code docs/peers.md} to the facts: a consumer gives back every column but those listed, and none of those. */
class ConsumersTest {
    @TempDir
    Path folder;

    /** The columns that a route gives back with other values. */
    private static Set<String> changed(Route route) {
        return switch (route) {
            case DUCKDB_PARQUET -> Set.of("durationMicros", "intervalMicros");
            case DUCKDB, PYARROW_PARQUET, POLARS, PANDAS -> Set.of();
        };
    }

    /** The columns that a route fails on. */
    private static Set<String> refused(Route route) {
        return switch (route) {
            case DUCKDB -> Set.of("float16", "decimal256", "negativeScale", "denseUnion", "duration", "interval");
            case DUCKDB_PARQUET ->
                Set.of(
                        "float16",
                        "decimal256",
                        "negativeScale",
                        "denseUnion",
                        "duration",
                        "interval",
                        "negativeDuration",
                        "negativePeriod",
                        "empty");
            case PYARROW_PARQUET ->
                Set.of(
                        "interval",
                        "intervalMicros",
                        "periodInterval",
                        "negativePeriod",
                        "negativeScale",
                        "nullFixedList",
                        "nullTensor",
                        "denseUnion",
                        "sparseUnion",
                        "empty");
            case POLARS ->
                Set.of(
                        "interval",
                        "intervalMicros",
                        "periodInterval",
                        "negativePeriod",
                        "decimal256",
                        "negativeScale",
                        "halfHourZone",
                        "denseUnion",
                        "sparseUnion");
            case PANDAS -> Set.of("float64", "boxedLong", "time", "denseUnion", "sparseUnion");
        };
    }

    /** Polars reads these as 128 bits, past the end of their buffers, so it is never given them. */
    private static boolean isMisread(Route route, String column) {
        return route == Route.POLARS && column.matches("decimal(32|64)");
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "DUCKDB_PARQUET"})
    void duckDbHoldsAllButWhatIsListed(Route route) throws ReflectiveOperationException {
        check(route, DefaultsArrow.CODEC, Defaults.rows());
        check(route, VariantsArrow.CODEC, Variants.rows());
    }

    @ParameterizedTest
    @ValueSource(strings = {"float16", "decimal256", "negativeScale", "denseUnion"})
    void aTypeThatDuckDbLacksIsRefusedByItsColumn(String column) {
        try (ArrowData all = VariantsArrow.export(Variants.rows());
                Adbc db = Adbc.duckdb()) {
            assertFails(
                    Code.TYPE,
                    () -> db.ingest("t", ArrowStream.of(select(all, List.of(column)))),
                    "Column '" + column + "'",
                    "DuckDB");
            assertThat(db.queryValue(Long.class, "SELECT count(*) FROM duckdb_tables()"))
                    .isZero();
        }
    }

    @Tag("peers")
    @ParameterizedTest
    @EnumSource(names = {"PYARROW_PARQUET", "POLARS", "PANDAS"})
    void pythonHoldsAllButWhatIsListed(Route route) throws ReflectiveOperationException {
        check(route, DefaultsArrow.CODEC, Defaults.rows());
        check(route, VariantsArrow.CODEC, Variants.rows());
    }

    private <T extends Record> void check(Route route, ArrowCodec<T> codec, List<T> rows)
            throws ReflectiveOperationException {
        List<String> held = new ArrayList<>();
        for (String column : names(codec)) {
            if (changed(route).contains(column)) {
                assertThat(differences(rows, through(route, codec, rows, List.of(column))))
                        .containsExactly(column);
            } else if (refused(route).contains(column)) {
                try (ArrowData all = codec.export(rows)) {
                    assertThat(catchThrowable(() -> route.through(select(all, List.of(column)), folder)
                                    .close()))
                            .as(column)
                            .isInstanceOfAny(ArrowException.class, AssertionError.class);
                }
            } else if (!isMisread(route, column)) {
                held.add(column);
            }
        }
        assertThat(differences(rows, through(route, codec, rows, held))).isEmpty();
    }

    /** Sends some columns through a route as one batch, and reads them back beside the others. */
    private <T> List<T> through(Route route, ArrowCodec<T> codec, List<T> rows, List<String> columns) {
        try (ArrowData all = codec.export(rows);
                ArrowData back = route.through(select(all, columns), folder)) {
            Stream<ArrowData> merged =
                    names(codec).stream().map(name -> (columns.contains(name) ? back : all).child(name));
            return codec.importRows(ArrowData.batch(names(codec), merged.toArray(ArrowData[]::new)));
        }
    }

    private static ArrowData select(ArrowData batch, List<String> columns) {
        return ArrowData.batch(columns, columns.stream().map(batch::child).toArray(ArrowData[]::new));
    }

    private static List<String> names(ArrowCodec<?> codec) {
        return codec.field().children().stream().map(ArrowField::name).toList();
    }

    /** Returns the components that are not equal in some row. A record's own {@code equals} compares arrays by identity. */
    private static <T extends Record> Set<String> differences(List<T> sent, List<T> received)
            throws ReflectiveOperationException {
        assertThat(received).hasSameSizeAs(sent);
        Set<String> components = new TreeSet<>();
        for (int row = 0; row < sent.size(); row++) {
            for (RecordComponent component : sent.get(row).getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                if (!Objects.deepEquals(accessor.invoke(sent.get(row)), accessor.invoke(received.get(row)))) {
                    components.add(component.getName());
                }
            }
        }
        return components;
    }
}
