package dev.arrowsmith.spark;

import static dev.arrowsmith.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.parquet.Parquet;
import dev.arrowsmith.parquet.ParquetOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark, with its default settings, reads what {@code forSpark()} writes, and we read what it writes of that. */
class ForSparkTest {
    private static final ParquetOptions FOR_SPARK = ParquetOptions.defaults().forSpark();

    @TempDir
    Path folder;

    record Plain(
            Instant instant,
            @ArrowColumn(unit = ArrowUnit.SECONDS) LocalDateTime local,
            UUID key,
            LocalTime clock,
            LocalDate old,
            DayOfWeek weekday,
            @ArrowColumn(kind = ArrowKind.FLOAT16) float half,
            @ArrowColumn(kind = ArrowKind.UINT8) int small,
            @ArrowColumn(kind = ArrowKind.UINT64) long big,
            @ArrowColumn(precision = 9, scale = 2) BigDecimal price,
            @ArrowColumn(scale = 2) BigDecimal wide,
            Map<String, List<Instant>> nested,
            @Nullable Void nothing) {}

    /** A duration makes the file carry Spark's own schema, which must then be right for every other type too. */
    record Timed(
            @ArrowColumn(flatten = true) Plain plain,
            @ArrowColumn(name = "wait \"ed\"") List<Duration> waits) {}

    @ArrowRecord
    record Sale(long id, @Nullable String region) {}

    @ArrowRecord
    record Ancient(
            LocalDate day,
            @ArrowColumn(unit = ArrowUnit.MICROS) Instant time) {}

    private static final Instant NOON = Instant.parse("2024-03-01T12:00:00.123456Z");
    private static final Plain PLAIN = new Plain(
            NOON,
            LocalDateTime.of(2024, 3, 1, 9, 30),
            new UUID(1, 2),
            LocalTime.of(9, 30, 0, 1),
            LocalDate.of(1500, 6, 15),
            DayOfWeek.MONDAY,
            1.5f,
            255,
            7,
            new BigDecimal("9.50"),
            new BigDecimal("-1.25"),
            Map.of("at", List.of(NOON)),
            null);
    private static final String PLAIN_IN_SPARK = """
        instant timestamp 2024-03-01 12:00:00.123456
        local timestamp_ntz 2024-03-01 09:30:00
        key string 00000000-0000-0001-0000-000000000002
        clock string 09:30:00.000000001
        old date 1500-06-15
        weekday string MONDAY
        half float 1.5
        small smallint 255
        big decimal(20,0) 7
        price decimal(9,2) 9.50
        wide decimal(38,2) -1.25
        nested map<string,array<timestamp>> {at -> [2024-03-01 12:00:00.123456]}
        nothing int NULL
        """;

    private Dataset<Row> read(String name) {
        return SPARK.read().parquet(folder.resolve(name).toString());
    }

    @Test
    void sparkSeesEachTypeAndValue() {
        Parquet.write(folder.resolve("plain"), ForSparkTest_PlainArrow.exportStream(List.of(PLAIN)), FOR_SPARK);
        assertThat(LocalSpark.asSparkSeesIt(read("plain"))).containsExactly(PLAIN_IN_SPARK);
        assertThat(ForSparkTest_PlainArrow.importStream(Parquet.read(folder.resolve("plain"))))
                .containsExactly(PLAIN);
    }

    @Test
    void aDurationIsAnIntervalThereAndBack() {
        Timed timed = new Timed(PLAIN, List.of(Duration.ofHours(26)));
        Parquet.write(folder.resolve("timed"), ForSparkTest_TimedArrow.exportStream(List.of(timed)), FOR_SPARK);
        assertThat(LocalSpark.asSparkSeesIt(read("timed")))
                .containsExactly(PLAIN_IN_SPARK
                        + "wait \"ed\" array<interval day to second> [INTERVAL '1 02:00:00' DAY TO SECOND]\n");
        read("timed").write().parquet(folder.resolve("back").toString());
        assertThat(ForSparkTest_TimedArrow.importStream(Parquet.read(folder.resolve("back"))))
                .containsExactly(timed);
    }

    @Test
    void partitionsHaveTheSameNamesOnBothSides() {
        List<Sale> sales = List.of(new Sale(1, "EU/West"), new Sale(2, null), new Sale(3, "100% a+b=c"));
        try (RecordSink<Sale> out = Parquet.folderWriter(
                folder.resolve("ours"), ForSparkTest_SaleArrow.CODEC, FOR_SPARK.partitionBy("region"))) {
            out.addAll(sales);
            out.finish();
        }
        read("ours")
                .write()
                .partitionBy("region")
                .parquet(folder.resolve("theirs").toString());
        assertThat(ForSparkTest_SaleArrow.importStream(Parquet.read(folder.resolve("theirs"))))
                .containsExactlyInAnyOrderElementsOf(sales);
    }

    @Test
    void weReadSparksLegacyCalendar() {
        SparkSession legacy = SPARK.newSession();
        legacy.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
        legacy.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
        legacy.sql("SELECT DATE'0900-03-01' day, TIMESTAMP'1500-06-15 01:02:03' time")
                .write()
                .parquet(folder.resolve("legacy").toString());
        assertThat(ForSparkTest_AncientArrow.importStream(Parquet.read(folder.resolve("legacy"))))
                .containsExactly(new Ancient(LocalDate.of(900, 3, 1), Instant.parse("1500-06-15T01:02:03Z")));
    }
}
