package dev.arrowsmith.spark;

import static dev.arrowsmith.spark.LocalSpark.SPARK;
import static dev.arrowsmith.spark.LocalSpark.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.spark.Samples.Item;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Records from DataFrames that Spark made itself. */
class RecordsTest {
    private static final ArrowCodec<Item> ITEMS = Samples_ItemArrow.CODEC;

    @ArrowRecord
    record Reading(
            double tempMax,

            @ArrowColumn(aliases = "a.b`c", optional = true) @Nullable
            String station,

            @ArrowColumn(optional = true) @Nullable String absent,
            int count,
            Samples.Side side,
            Instant at,
            ArrowInterval age,
            Map<Integer, Samples.Leg> legs) {}

    @Test
    void columnsMatchAsOnAnyImport() {
        Dataset<Row> frame = SPARK.sql("""
                SELECT map(1, named_struct('extra', 1, 'LOTS', array(2L, null), 'venue', 'X')) AS legs,
                       12.5BD AS `Temp Max`, 'SEA' COLLATE UTF8_LCASE AS `a.b``c`, 3L AS count, 'BUY' AS side,
                       TIMESTAMP '1969-12-31 23:59:59.999999Z' AS at, INTERVAL '1-2' YEAR TO MONTH AS age""");

        assertThat(ArrowSpark.collect(frame, RecordsTest_ReadingArrow.CODEC))
                .containsExactly(new Reading(
                        12.5,
                        "SEA",
                        null,
                        3,
                        Samples.Side.BUY,
                        Samples.LAST_MICRO_OF_1969,
                        new ArrowInterval(14, 0, 0),
                        Map.of(1, new Samples.Leg("X", Arrays.asList(2, null)))));
    }

    @Test
    void extraColumnsAreNotComputed() {
        Dataset<Row> frame = SPARK.range(1, 2)
                .selectExpr(
                        "raise_error('computed') AS a", "id", "parse_json('1') AS a", "'item 1' AS name", "1 AS ID");

        assertThat(ArrowSpark.collect(frame, ITEMS)).containsExactly(Item.of(1));
    }

    @Test
    void aSchemaThatDoesNotFitIsRefusedBeforeAnyJob() {
        assertRefused(Code.TYPE, () -> ArrowSpark.toRecords(SPARK.sql("SELECT 1 AS id, 2 AS title"), ITEMS))
                .hasMessageContainingAll("name", "title");
        assertRefused(Code.TYPE, () -> ArrowSpark.toRecords(SPARK.sql("SELECT 1 AS id, 2 AS id, '' AS name"), ITEMS))
                .hasMessageContaining("id");
        assertRefused(Code.TYPE, () -> ArrowSpark.toRecords(SPARK.sql("SELECT array(1) AS id, '' AS name"), ITEMS))
                .hasMessageContaining("id");
        assertRefused(
                        Code.TYPE,
                        () -> ArrowSpark.toRecords(SPARK.sql("SELECT 1 AS id, parse_json('1') AS name"), ITEMS))
                .hasMessage("Column 'name': Spark's VARIANT cannot be read; cast it first");
    }

    @Test
    void sparksPreviewOfNanosecondsIsRefused() {
        SparkSession spark = SPARK.newSession();
        spark.conf().set("spark.sql.timestampNanosTypes.enabled", true);
        Dataset<Row> frame = spark.sql("SELECT 1 AS id, CAST(NULL AS TIMESTAMP_LTZ(9)) AS name");
        assertRefused(Code.TYPE, () -> ArrowSpark.collect(frame, ITEMS)).hasMessageEndingWith("cast it first");
    }

    @Test
    void aValueThatDoesNotFitNamesItsRow() {
        Dataset<Row> nulls = SPARK.range(0, 9_000, 1, 1).selectExpr("nullif(id, 8200) AS id", "'' AS name");
        assertRefused(Code.NULL, () -> ArrowSpark.toRecords(nulls, ITEMS).count())
                .hasMessageContainingAll("id", "row 8", "(counting from row 8192 of partition 0)");
        assertRefused(Code.VALUE, () -> ArrowSpark.collect(SPARK.sql("SELECT 1.5 AS id, '' AS name"), ITEMS))
                .hasMessageContaining("1.5");
        assertRefused(Code.VALUE, () -> ArrowSpark.collect(SPARK.sql("SELECT 1 AS id, string(X'FF') AS name"), ITEMS))
                .hasMessageContaining("UTF-8");
    }

    @ArrowRecord
    record Span(ArrowInterval span) {}

    @Test
    void anIntervalBeyondNanosecondsIsRefused() {
        Dataset<Row> frame = SPARK.sql("SELECT make_interval(0, 0, 0, 0, 3000000) AS span");
        assertRefused(Code.VALUE, () -> ArrowSpark.collect(frame, RecordsTest_SpanArrow.CODEC))
                .hasMessage("Column 'span', row 0: 3000000 hours is beyond 64 bits of nanoseconds (in the result)");
    }

    /** Notes the native memory that is live while it is read. */
    @ArrowRecord
    record Witness(String text) {
        static final AtomicLong LIVE_BYTES = new AtomicLong();

        Witness {
            LIVE_BYTES.set(ArrowMemory.liveBytes());
        }
    }

    @Test
    void aBatchOfSparksRowsCountsInArrowMemory() {
        Dataset<Row> frame = SPARK.range(0, 8, 1, 1).selectExpr("repeat('x', 1048576) AS text");

        assertThat(ArrowSpark.collect(frame, RecordsTest_WitnessArrow.CODEC)).hasSize(8);

        assertThat(Witness.LIVE_BYTES.get()).isBetween(8L << 20, 32L << 20);
        assertThat(ArrowMemory.liveBytes()).isZero();
    }

    @Test
    @SuppressWarnings("unchecked") // The proxy forwards to a codec of this type.
    void aCodecThatAUserWroteReadsByItsOwnRules() {
        ArrowCodec<Item> forwarding = (ArrowCodec<Item>) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ArrowCodec.class},
                (proxy, method, arguments) -> method.invoke(ITEMS, arguments));
        Dataset<Row> frame = SPARK.sql("SELECT parse_json('1') AS extra, 'item 1' AS NAME, 2 AS more, 1 AS id");

        assertThat(ArrowSpark.collect(frame, forwarding)).containsExactly(Item.of(1));
    }

    @Test
    void manyBatchesKeepTheirOrder() {
        Dataset<Row> frame =
                SPARK.range(0, 40_000, 1, 2).selectExpr("id", "if(id % 5 = 0, null, 'item ' || id) AS name");
        List<Item> expected = LongStream.range(0, 40_000).mapToObj(Item::of).toList();

        assertThat(ArrowSpark.collect(frame, ITEMS)).isEqualTo(expected);
        assertThat(ArrowSpark.toRecords(frame, ITEMS).map(Item::toString).collect())
                .isEqualTo(expected.stream().map(Item::toString).toList());
        assertThat(ArrowSpark.collect(frame.limit(0), ITEMS)).isEmpty();
    }

    @Test
    void largeValuesEndABatchEarly() {
        Dataset<Row> frame = SPARK.range(0, 2_100, 1, 1).selectExpr("id", "repeat('x', 1048576) AS name");
        long bytes = ArrowSpark.toRecords(frame, ITEMS)
                .map(item -> (long) item.name().length())
                .reduce(Long::sum);
        assertThat(bytes).isEqualTo(2_100L << 20).isGreaterThan(Integer.MAX_VALUE);
    }

    @Test
    void anotherThreadMayPullTheRecordsOfATask() {
        UDF0<Long> partition = () -> (long) TaskContext.get().partitionId();
        Dataset<Row> frame = SPARK.range(0, 2, 1, 2)
                .select(
                        functions.udf(partition, DataTypes.LongType).apply().as("id"),
                        functions.lit("").as("name"));

        List<Long> ids = ArrowSpark.toRecords(frame, ITEMS)
                .mapPartitions(items -> List.of(CompletableFuture.supplyAsync(items::next)
                                .join()
                                .id())
                        .iterator())
                .collect();

        assertThat(ids).containsExactly(0L, 1L);
    }
}
