package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowUnit;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterTest {
    private static final List<Double> DOUBLES =
            List.of(Double.NaN, Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 0.1, 2.0, 0x1p63, Double.POSITIVE_INFINITY);
    private static final List<Long> LONGS = List.of(Long.MIN_VALUE, -2L, -1L, 0L, 2L, (1L << 53) + 1, Long.MAX_VALUE);
    private static final List<String> TEXTS =
            List.of("", "a", "a" + "é".repeat(40), "a" + "é".repeat(41), "z", "é", "\uFFFD", "😀");

    @TempDir
    Path folder;

    record Row(
            long n,
            @Nullable Long signed,
            @ArrowColumn(kind = ArrowKind.UINT64) @Nullable Long unsigned,
            @ArrowColumn(kind = ArrowKind.UINT32) @Nullable Integer small,
            @Nullable Double real,
            @Nullable Float single,

            @ArrowColumn(precision = 30, scale = 2) @Nullable
            BigDecimal exact,

            @Nullable String text,
            @Nullable LocalDate day,
            @ArrowColumn(unit = ArrowUnit.MILLIS) @Nullable Instant time,
            @Nullable Boolean flag,
            @Nullable UUID key) {}

    /** A filter, and the same in Java. */
    private record Both(Filter filter, Predicate<Row> java, String text) {}

    /** A column, the values to try on it, and their order, in which NaN has no place. */
    private record Subject<V>(
            String name, Function<Row, V> value, List<? extends V> probes, BiFunction<V, V, Integer> order) {}

    private static Integer compareNumbers(Number a, Number b) {
        if (!Double.isFinite(a.doubleValue()) || !Double.isFinite(b.doubleValue())) {
            return Double.isNaN(a.doubleValue()) || Double.isNaN(b.doubleValue())
                    ? null
                    : Double.compare(a.doubleValue(), b.doubleValue());
        }
        return exactly(a).compareTo(exactly(b));
    }

    private static BigDecimal exactly(Number n) {
        return n instanceof Double || n instanceof Float
                ? new BigDecimal(n.doubleValue())
                : new BigDecimal(n.toString());
    }

    private static Subject<Number> numbers(String name, Function<Row, Number> value) {
        List<Number> probes = new ArrayList<>(DOUBLES);
        probes.addAll(LONGS);
        probes.addAll(
                List.of(0.1f, 0xFFFF_FFFFL, 1L << 53, new BigInteger("18446744073709551615"), new BigDecimal("-1.5")));
        return new Subject<>(name, value, probes, FilterTest::compareNumbers);
    }

    private static final List<Subject<?>> SUBJECTS = List.of(
            numbers("signed", Row::signed),
            numbers(
                    "unsigned",
                    row -> row.unsigned() == null ? null : new BigInteger(Long.toUnsignedString(row.unsigned()))),
            numbers("small", row -> row.small() == null ? null : Integer.toUnsignedLong(row.small())),
            numbers("real", Row::real),
            numbers("single", Row::single),
            numbers("exact", Row::exact),
            new Subject<>(
                    "text",
                    Row::text,
                    TEXTS,
                    (a, b) -> Arrays.compare(
                            a.codePoints().toArray(), b.codePoints().toArray())),
            new Subject<>(
                    "day",
                    Row::day,
                    List.of(LocalDate.MIN, LocalDate.EPOCH, LocalDate.ofEpochDay(-1)),
                    LocalDate::compareTo),
            new Subject<>(
                    "time",
                    Row::time,
                    List.of(Instant.MAX, Instant.EPOCH, Instant.EPOCH.minusNanos(1), Instant.ofEpochMilli(1)),
                    Instant::compareTo),
            new Subject<>("flag", Row::flag, List.of(true, false), Boolean::compare),
            new Subject<>(
                    "key",
                    Row::key,
                    List.of(new UUID(-1, 0), new UUID(1, 0)),
                    (a, b) -> a.toString().compareTo(b.toString())));

    private static <V> V any(Random random, List<V> values) {
        return values.get(random.nextInt(values.size()));
    }

    private static <V> @Nullable V maybe(Random random, V value) {
        return random.nextInt(4) == 0 ? null : value;
    }

    private static Row row(long n, Random random) {
        return new Row(
                n,
                maybe(random, any(random, LONGS)),
                maybe(random, any(random, LONGS)),
                maybe(random, any(random, LONGS).intValue()),
                maybe(random, any(random, DOUBLES)),
                maybe(random, any(random, DOUBLES).floatValue()),
                maybe(random, BigDecimal.valueOf(any(random, LONGS), random.nextInt(2))),
                maybe(random, any(random, TEXTS)),
                maybe(random, LocalDate.ofEpochDay(random.nextInt(-2, 2))),
                maybe(random, Instant.ofEpochMilli(random.nextInt(-2, 2))),
                maybe(random, random.nextBoolean()),
                maybe(random, new UUID(random.nextInt(-2, 2), 0)));
    }

    private static Both filter(Random random, int depth) {
        if (depth == 0 || random.nextBoolean()) {
            return comparison(random, any(random, SUBJECTS));
        }
        Both a = filter(random, depth - 1);
        Both b = filter(random, depth - 1);
        return random.nextBoolean()
                ? new Both(a.filter.and(b.filter), a.java.and(b.java), "(" + a.text + " and " + b.text + ")")
                : new Both(a.filter.or(b.filter), a.java.or(b.java), "(" + a.text + " or " + b.text + ")");
    }

    private static <V> Both comparison(Random random, Subject<V> subject) {
        String name = subject.name;
        V probe = any(random, subject.probes);
        V other = any(random, subject.probes);
        BiFunction<V, IntPredicate, Predicate<Row>> ordered = (value, test) -> row -> {
            Integer order =
                    subject.value.apply(row) == null ? null : subject.order.apply(subject.value.apply(row), value);
            return order != null && test.test(order);
        };
        Predicate<Row> isNull = row -> subject.value.apply(row) == null;
        Predicate<Row> equal = ordered.apply(probe, order -> order == 0);
        int choice = random.nextInt(9);
        String text =
                name + " " + "eq ne lt le gt ge in isNull notNull".split(" ", -1)[choice] + " " + probe + " " + other;
        return switch (choice) {
            case 0 -> new Both(Filter.eq(name, probe), equal, text);
            case 1 -> new Both(Filter.ne(name, probe), equal.or(isNull).negate(), text);
            case 2 -> new Both(Filter.lt(name, probe), ordered.apply(probe, order -> order < 0), text);
            case 3 -> new Both(Filter.le(name, probe), ordered.apply(probe, order -> order <= 0), text);
            case 4 -> new Both(Filter.gt(name, probe), ordered.apply(probe, order -> order > 0), text);
            case 5 -> new Both(Filter.ge(name, probe), ordered.apply(probe, order -> order >= 0), text);
            case 6 ->
                new Both(Filter.in(name, probe, other), equal.or(ordered.apply(other, order -> order == 0)), text);
            case 7 -> new Both(Filter.isNull(name), isNull, text);
            default -> new Both(Filter.notNull(name), isNull.negate(), text);
        };
    }

    /** Groups of two rows have telling statistics. */
    private List<Row> writeRows(Path path) {
        Random random = new Random(1);
        List<Row> rows = LongStream.range(0, 80).mapToObj(n -> row(n, random)).toList();
        Parquet.write(
                path,
                FilterTest_RowArrow.exportStream(rows),
                ParquetOptions.defaults().rowGroupRows(2));
        return rows;
    }

    private static void agreesWithJava(Path path, List<Row> rows) {
        Random random = new Random(2);
        for (int i = 0; i < 1500; i++) {
            Both both = filter(random, i % 3);
            assertThat(Samples.numbers(Parquet.scan(path).where(both.filter).stream()))
                    .as(both.text)
                    .isEqualTo(rows.stream().filter(both.java).map(Row::n).toList());
        }
    }

    @Test
    void randomFiltersEqualJavas() {
        Path path = folder.resolve("ours");
        agreesWithJava(path, writeRows(path));
    }

    @Test
    @Tag("peers")
    void soTheyDoOnPyarrowsStatistics() {
        List<Row> rows = writeRows(folder.resolve("ours"));
        PythonScript.run(folder, "pq.write_table(read_parquet('ours'), 'theirs', row_group_size=3)");
        agreesWithJava(folder.resolve("theirs"), rows);
    }

    @Test
    void passingRowsKeepAllTheirColumns() {
        List<Samples.Fill> fills = Samples.fills(10_000);
        Parquet.write(folder.resolve("a"), Samples_FillArrow.exportStream(fills));
        ParquetScan scan = Parquet.scan(folder).where(Filter.eq("side", "SELL")).where(Filter.notNull("placed"));
        List<Samples.Fill> expected = fills.stream()
                .filter(fill -> fill.side() == Samples.Side.SELL && fill.placed() != null)
                .toList();
        assertThat(scan.records(Samples_FillArrow.CODEC)).isEqualTo(expected);
        assertThat(Samples_FillArrow.importRows(scan.stream().readAll())).isEqualTo(expected);
        assertThat(scan.rowCount()).isEqualTo(expected.size());
    }

    @Test
    void aValueConvertsOrIsRefused() {
        Parquet.write(folder.resolve("a"), Samples_FillArrow.exportStream(Samples.fills(10)));
        Function<Filter, Long> count =
                filter -> Parquet.scan(folder).where(filter).rowCount();
        assertThat(count.apply(Filter.lt("id", "3"))).isEqualTo(3);
        assertThat(count.apply(Filter.in("id", List.of(1, 2.0, "3", 4.5)))).isEqualTo(3);
        assertThat(count.apply(Filter.in("id"))).isZero();
        assertThat(count.apply(Filter.gt("id", "1e-999999999").and(Filter.lt("id", "1e999999999"))))
                .isEqualTo(9);
        assertThat(count.apply(Filter.gt("placed", "1970-01-01T01:00:08+01:00")))
                .isOne();
        assertThat(count.apply(Filter.eq("key", new UUID(-1, 1).toString()))).isOne();
        assertThat(count.apply(
                        Filter.le("waited", Duration.ofNanos(-8)).and(Filter.ne("clock", LocalTime.ofNanoOfDay(9)))))
                .isOne();
        assertFails(Code.VALUE, () -> count.apply(Filter.eq("id", "three")), "Column 'id'", "three");
        assertFails(Code.TYPE, () -> count.apply(Filter.eq("placed", LocalDate.EPOCH)), "Column 'placed'", "no zone");
        assertFails(Code.TYPE, () -> count.apply(Filter.eq("notes", 1)), "Column 'notes'");
        assertThatThrownBy(() -> Filter.eq("id", null)).hasMessageContaining("isNull");
        assertThatThrownBy(() -> Filter.eq("id", List.of())).isInstanceOf(IllegalArgumentException.class);
    }

    record Price(@ArrowColumn(scale = 2) BigDecimal exact, double real) {}

    @Test
    void aFractionIsTheNumberThatJavaPrints() {
        Parquet.write(
                folder.resolve("a"),
                FilterTest_PriceArrow.exportStream(List.of(new Price(new BigDecimal("0.10"), 0.1))));
        assertThat(Parquet.scan(folder)
                        .where(Filter.eq("exact", 0.1).and(Filter.eq("real", new BigDecimal("0.1"))))
                        .rowCount())
                .isOne();
    }

    @Test
    void whatIsSkippedIsNeverDecoded() throws IOException {
        Path path = folder.resolve("a");
        Parquet.write(path, Samples.counts(0, 3000), ParquetOptions.defaults().rowGroupRows(1000));
        byte[] bytes = Files.readAllBytes(path);
        bytes[100] ^= 1;
        Files.write(path, bytes);
        assertFails(Code.LAYOUT, () -> Parquet.read(path).readAll(), "Column 'n'", "CRC");
        assertThat(Samples.numbers(Parquet.scan(path).where(Filter.ge("n", 1000)).stream()))
                .isEqualTo(Samples.range(1000, 3000));
        assertThat(Parquet.scan(path).rowCount()).isEqualTo(3000);
    }
}
