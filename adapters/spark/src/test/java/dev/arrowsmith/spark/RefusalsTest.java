package dev.arrowsmith.spark;

import static dev.arrowsmith.spark.LocalSpark.SPARK;
import static dev.arrowsmith.spark.LocalSpark.assertRefused;
import static dev.arrowsmith.spark.LocalSpark.frame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** What Spark cannot hold is refused, and never changed. */
class RefusalsTest {
    @ArrowRecord
    record Wide(@ArrowColumn(precision = 39) List<BigInteger> amounts) {}

    @ArrowRecord
    record Union(@ArrowColumn(kind = ArrowKind.DENSE_UNION) Samples.Payment payment) {}

    record Stop(Instant at) {}

    @ArrowRecord
    record Trip(List<Stop> stops) {}

    @ArrowRecord
    record Extremes(
            Duration fine,
            ArrowInterval interval,
            @ArrowColumn(unit = ArrowUnit.SECONDS) Instant far,
            @ArrowColumn(kind = ArrowKind.DATE64) LocalDate day) {}

    @Test
    void typesAreRefusedBeforeAnyJob() {
        assertRefused(Code.TYPE, () -> frame(RefusalsTest_WideArrow.CODEC, List::of))
                .hasMessage("Column 'amounts[]': the decimal needs 39 digits and Spark holds 38; lower its precision");
        assertRefused(Code.TYPE, () -> frame(RefusalsTest_UnionArrow.CODEC, List::of))
                .hasMessageStartingWith("Column 'payment': Spark has no unions; remove the union kind");
        assertRefused(Code.TYPE, () -> frame(TypesTest_ClockArrow.CODEC, List::of))
                .hasMessageContainingAll("Column 'nanos'", "set spark.sql.timeType.enabled to true");
    }

    @Test
    void nanosecondsNameTheirColumnRowAndFix() {
        Dataset<Row> trips = ArrowSpark.toDataFrame(
                SPARK,
                RefusalsTest_TripArrow.CODEC,
                1,
                partition -> IntStream.range(0, 9_001)
                        .mapToObj(row -> new Trip(
                                List.of(new Stop(Instant.EPOCH), new Stop(Instant.EPOCH.minusNanos(row / 9_000))))));

        assertRefused(Code.VALUE, trips::collectAsList)
                .hasMessage("Column 'stops[1].at', row 9000: -1 ns is finer than Spark's microseconds;"
                        + " set unit = MICROS to floor it (in partition 0)")
                .satisfies(
                        e -> assertThat(e.column()).hasValue("stops[1].at"),
                        e -> assertThat(e.row()).hasValue(9000));
    }

    @Test
    void valuesBeyondSparksUnitsFailTheJobThatReadsThem() {
        Dataset<Row> frame = frame(
                RefusalsTest_ExtremesArrow.CODEC,
                () -> List.of(new Extremes(
                        Duration.ofNanos(1), new ArrowInterval(0, 0, 1), Instant.MAX, LocalDate.of(6_000_000, 1, 1))));

        Map.of(
                        "fine", "1 ns is finer",
                        "interval", "1 ns is finer",
                        "far", "seconds is beyond Spark's 64 bits of microseconds",
                        "day", "+6000000-01-01 is beyond the range")
                .forEach((column, cause) -> assertRefused(Code.VALUE, frame.select(column)::collectAsList)
                        .hasMessageContainingAll("Column '" + column + "', row 0", cause));
    }

    @Test
    void aNegativePartitionCountIsAnArgumentError() {
        assertThatThrownBy(
                        () -> ArrowSpark.toDataFrame(SPARK, Samples_ItemArrow.CODEC, -1, partition -> Stream.empty()))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
