package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRecord;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as Spark, pandas, Polars, Avro and older writers really made them. */
class OtherWritersTest {
    @ArrowRecord
    record Upper(@ArrowColumn(name = "A") long value) {}

    @ArrowRecord
    record Nest(Upper s) {}

    record Odd(
            @ArrowColumn(name = "a.b") long dotted,
            @ArrowColumn(name = "No.") long number) {}

    @ArrowRecord
    record Day(LocalDate t) {}

    record Moment(@ArrowColumn(aliases = "a") @Nullable Instant t) {}

    @ArrowRecord
    record Local(LocalDateTime t) {}

    @ArrowRecord
    record Span(Duration t) {}

    @ArrowRecord
    record Clock(LocalTime t) {}

    record Point(int x) {}

    @ArrowRecord
    record Points(List<Point> t) {}

    @ArrowRecord
    record Ints(List<Integer> t) {}

    @ArrowRecord
    record Id(long id) {}

    @ArrowRecord
    record Text(long id, @Nullable String t) {}

    @ArrowRecord
    record Real(@Nullable Double t) {}

    record Exact(@ArrowColumn(scale = 2) BigDecimal t) {}

    record Huge(@ArrowColumn(precision = 76, scale = 38) BigDecimal big) {}

    record Unmarked(@ArrowColumn(name = "date_string_col") String date) {}

    record Lookup(@ArrowColumn(name = "my_map") Map<String, String> map) {}

    private static Path file(String name) {
        return Samples.shared("parquet-writers/" + name + (name.startsWith("spark") ? "" : ".parquet"));
    }

    private static Path testing(String name) {
        return Samples.shared("parquet-testing/" + name + ".parquet");
    }

    /** Both ways of reading give the rows. */
    private static <T> void reads(ArrowCodec<T> codec, List<String> names, List<T> rows) {
        Path[] files = names.stream().map(OtherWritersTest::file).toArray(Path[]::new);
        assertThat(Samples.read(codec, files)).isEqualTo(rows);
        assertThat(Samples.readAsOne(codec, files)).isEqualTo(rows);
    }

    private static <T> void reads(ArrowCodec<T> codec, String name, T row) {
        reads(codec, List.of(name), List.of(row));
    }

    @Test
    void namesArriveAsWritten() {
        reads(OtherWritersTest_UpperArrow.CODEC, "case", new Upper(2));
        reads(OtherWritersTest_NestArrow.CODEC, "casenest", new Nest(new Upper(2)));
        reads(OtherWritersTest_OddArrow.CODEC, "odd", new Odd(3, 2));
        assertThat(Parquet.scan(file("odd")).field().children())
                .extracting(ArrowField::name)
                .contains("", "a.b", " pad ", "größe", "x\"y");
        assertThat(Parquet.scan(file("odd"))
                        .select("")
                        .where(Filter.eq("a.b", 3))
                        .rowCount())
                .isOne();
        assertThat(Parquet.scan(file("case")).where(Filter.eq("A", 1)).rowCount())
                .isZero();
    }

    @Test
    void sparksLegacyCalendarIsShiftedOnce(@TempDir Path folder) {
        List<Day> days = List.of(new Day(LocalDate.of(1, 1, 1)), new Day(LocalDate.of(1500, 6, 15)));
        reads(OtherWritersTest_DayArrow.CODEC, List.of("spark_julian"), days);
        assertThat(Parquet.scan(file("spark_julian"))
                        .where(Filter.eq("t", days.getLast().t()))
                        .rowCount())
                .isOne();
        Parquet.write(folder.resolve("copy"), Parquet.read(file("spark_julian")));
        assertThat(Samples.read(OtherWritersTest_DayArrow.CODEC, folder.resolve("copy")))
                .isEqualTo(days);
    }

    @Test
    void sparksInt96IsAnInstantOrALocalTime() {
        Instant noon = Instant.parse("2024-03-01T12:00:00.123456Z");
        reads(OtherWritersTest_MomentArrow.CODEC, "spark_ts", new Moment(noon));
        reads(OtherWritersTest_LocalArrow.CODEC, "spark_ts", new Local(LocalDateTime.ofInstant(noon, ZoneOffset.UTC)));
        reads(OtherWritersTest_MomentArrow.CODEC, "spark_9999", new Moment(Instant.parse("9999-12-31T23:59:59Z")));
        reads(
                OtherWritersTest_MomentArrow.CODEC,
                List.of("spark_ts", "pj_tsms"),
                List.of(new Moment(noon), new Moment(noon.minusNanos(456_000))));
        assertThat(Parquet.scan(file("spark_ts"), file("spark_9999"))
                        .where(Filter.gt("t", noon))
                        .rowCount())
                .isOne();
        assertThat(Samples.read(OtherWritersTest_MomentArrow.CODEC, testing("int96_from_spark")))
                .extracting(moment -> String.valueOf(moment.t()))
                .containsExactly(
                        "2024-01-01T20:34:56.123456Z",
                        "2024-01-01T01:00:00Z",
                        "9999-12-31T03:00:00Z",
                        "2024-12-30T23:00:00Z",
                        "null",
                        "+290000-12-30T23:00:00Z");
    }

    @Test
    void theOldTimestampMarkMeansUtc() {
        assertThat(Parquet.scan(testing("nested_structs.rust"))
                        .select("ul_observation_date")
                        .field()
                        .children()
                        .getFirst()
                        .children())
                .extracting(ArrowField::format)
                .contains("tsu:UTC");
    }

    @Test
    void durationsAndTimesKeepTheirMeaning() {
        reads(OtherWritersTest_SpanArrow.CODEC, "td", new Span(Duration.ofDays(1)));
        reads(OtherWritersTest_SpanArrow.CODEC, "td_pl", new Span(Duration.ofDays(1)));
        reads(OtherWritersTest_SpanArrow.CODEC, "spark_interval", new Span(Duration.ofHours(26)));
        reads(OtherWritersTest_ClockArrow.CODEC, "avro_time", new Clock(LocalTime.of(9, 30)));
    }

    @Test
    void oldListsAndMapsRead() {
        reads(OtherWritersTest_PointsArrow.CODEC, "avro_list", new Points(List.of(new Point(5))));
        reads(
                OtherWritersTest_IntsArrow.CODEC,
                List.of("pj_rep"),
                List.of(new Ints(List.of(42, 7)), new Ints(List.of())));
        assertThat(Samples.read(OtherWritersTest_LookupArrow.CODEC, testing("incorrect_map_schema")))
                .containsExactly(new Lookup(Map.of("parent", "another", "name", "report")));
    }

    @Test
    void textWithNoMarkIsAString() {
        assertThat(Samples.read(OtherWritersTest_UnmarkedArrow.CODEC, testing("alltypes_plain")))
                .startsWith(new Unmarked("03/01/09"));
    }

    @Test
    void aDecimalHasUpTo76Digits() {
        reads(OtherWritersTest_HugeArrow.CODEC, "wide", new Huge(BigDecimal.ONE.setScale(38)));
    }

    @Test
    void filesWhoseTypesDriftedGiveAllTheirRows() {
        reads(OtherWritersTest_TextArrow.CODEC, List.of("pa", "pnull"), List.of(new Text(1, "x"), new Text(2, null)));
        reads(
                OtherWritersTest_TextArrow.CODEC,
                List.of("empty0", "pnull", "pa", "empty0"),
                List.of(new Text(2, null), new Text(1, "x")));
        reads(
                OtherWritersTest_RealArrow.CODEC,
                List.of("pint", "pfloat"),
                List.of(new Real(1.0), new Real(2.0), new Real(null)));
        reads(
                OtherWritersTest_ExactArrow.CODEC,
                List.of("pdec1", "pdec2"),
                List.of(new Exact(new BigDecimal("1.50")), new Exact(new BigDecimal("11.50"))));
    }

    @Test
    void typesThatNothingHoldsBothOfNameTheTwoFiles() {
        ParquetScan both = Parquet.scan(file("pnull"), file("pa"), file("pint"));
        assertFails(Code.TYPE, both::field, "Column 't'", "pa.parquet", "pint.parquet");
        assertThat(both.records(OtherWritersTest_IdArrow.CODEC)).hasSize(3);
        assertThat(both.select("id").field().children()).hasSize(1);
        assertFails(Code.TYPE, Parquet.scan(file("period"), file("periodY"))::field, "Column 't'");
    }

    @Test
    void sparksFolderIsReadInTheOrderOfItsNames() {
        reads(
                OtherWritersTest_IdArrow.CODEC,
                List.of("spark_dir"),
                List.of(new Id(3), new Id(2), new Id(1), new Id(0)));
    }

    @Test
    void aNamedIndexOfPandasIsAColumn() {
        reads(
                OtherWritersTest_TextArrow.CODEC,
                List.of("idx_range"),
                List.of(new Text(101, "a"), new Text(102, "b"), new Text(103, "c")));
        assertThat(Parquet.scan(file("idx_range"))
                        .where(Filter.gt("id", 102))
                        .records(OtherWritersTest_TextArrow.CODEC))
                .containsExactly(new Text(103, "c"));
        assertThat(Parquet.scan(file("pa")).field().children()).hasSize(2);
    }
}
