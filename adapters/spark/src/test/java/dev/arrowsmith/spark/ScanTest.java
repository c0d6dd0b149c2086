package dev.arrowsmith.spark;

import static dev.arrowsmith.spark.LocalSpark.SPARK;
import static dev.arrowsmith.spark.LocalSpark.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.spark.Samples.Item;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** However a task ends, its source is closed and its memory released; the latter is checked after every test. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ScanTest {
    private static final ArrowCodec<Item> ITEMS = Samples_ItemArrow.CODEC;
    private static final Semaphore CLOSED_SOURCES = new Semaphore(0);
    private static final CountDownLatch SECOND_BATCH = new CountDownLatch(1);

    @BeforeEach
    void forgetClosedSources() {
        CLOSED_SOURCES.drainPermits();
    }

    private static Stream<Item> items(LongStream ids) {
        return ids.mapToObj(Item::of).onClose(CLOSED_SOURCES::release);
    }

    private static Dataset<Row> endless() {
        return ArrowSpark.toDataFrame(SPARK, ITEMS, 1, partition -> items(LongStream.iterate(0, id -> id + 1)));
    }

    @Test
    void isAColumnarScanOfEveryPartition() {
        Dataset<Row> frame = ArrowSpark.toDataFrame(SPARK, ITEMS, 3, p -> items(LongStream.range(0, p * 10_000L)));
        Dataset<Row> summary = frame.selectExpr("count(*)", "sum(id)", "count(name)", "max(name)", "first(name, true)");

        assertThat(summary.collectAsList().getFirst().mkString(","))
                .isEqualTo("30000,249985000,24000,item 9999,item 1");
        assertThat(summary.queryExecution().executedPlan().toString())
                .contains("ColumnarToRow", "BatchScan arrowsmith");
        assertThat(CLOSED_SOURCES.availablePermits()).isEqualTo(3);
        assertThat(frame.schema().toDDL()).isEqualTo("id BIGINT NOT NULL,name STRING");
    }

    @Test
    void twoScansOfOneTypeStayApartAndOneCanJoinItself() {
        Dataset<Row> low = ArrowSpark.toDataFrame(SPARK, ITEMS, 1, p -> items(LongStream.range(0, 20_000)));
        Dataset<Row> high = ArrowSpark.toDataFrame(SPARK, ITEMS, 1, p -> items(LongStream.range(19_990, 30_000)));

        assertThat(low.join(high, "name").count()).isEqualTo(8);
        assertThat(low.join(low, "id").count()).isEqualTo(20_000);
    }

    @Test
    void noPartitionsAreNoRows() {
        assertThat(ArrowSpark.toDataFrame(SPARK, ITEMS, 0, p -> items(LongStream.of(1)))
                        .count())
                .isZero();
    }

    @Test
    void aLimitStopsAnEndlessSource() {
        assertThat(ArrowSpark.collect(endless().limit(2), ITEMS)).containsExactly(Item.of(0), Item.of(1));
        assertThat(ArrowSpark.toRecords(endless(), ITEMS).map(Item::id).first()).isZero();
        assertThat(ArrowSpark.toDataFrame(SPARK, ITEMS, ArrowSpark.toRecords(endless(), ITEMS))
                        .head()
                        .getLong(0))
                .isZero();
        assertThat(CLOSED_SOURCES.availablePermits()).isEqualTo(3);
    }

    @Test
    void aSourceThatFailsMidwayFailsTheJob() {
        Dataset<Row> frame = ArrowSpark.toDataFrame(
                SPARK, ITEMS, 1, p -> items(LongStream.range(0, 30_000).map(id -> Math.divideExact(id, 20_000 - id))));

        assertThatThrownBy(frame::count).hasRootCauseInstanceOf(ArithmeticException.class);
        assertThat(CLOSED_SOURCES.availablePermits()).isOne();
    }

    @Test
    void aSourceThatCannotOpenFailsTheJob() {
        Dataset<Row> frame = ArrowSpark.toDataFrame(SPARK, ITEMS, 1, partition -> {
            throw new IOException("no such shard");
        });
        assertRefused(Code.STREAM, frame::count).hasMessageContainingAll("partition 0", "no such shard");
    }

    @Test
    void anOperatorThatFailsReleasesTheBatchThatItHolds() {
        String failing = "assert_true(id < 10000, 'too high')";
        JavaRDD<Item> records = JavaSparkContext.fromSparkContext(SPARK.sparkContext())
                .parallelize(List.of(20_000), 1)
                .flatMap(count -> LongStream.range(0, count).mapToObj(Item::of).iterator());

        assertThatThrownBy(endless().selectExpr(failing)::collectAsList).hasMessageContaining("too high");
        assertThatThrownBy(ArrowSpark.toDataFrame(SPARK, ITEMS, records).selectExpr(failing)::collectAsList)
                .hasMessageContaining("too high");
        assertThat(CLOSED_SOURCES.availablePermits()).isOne();
    }

    @Test
    void aCancelledJobReleasesItsSource() throws InterruptedException {
        Dataset<Row> frame = ArrowSpark.toDataFrame(
                SPARK,
                ITEMS,
                1,
                p -> items(LongStream.iterate(0, id -> {
                    if (id == 10_000) {
                        SECOND_BATCH.countDown();
                    }
                    return id + 1;
                })));
        CompletableFuture<Long> job = CompletableFuture.supplyAsync(frame::count);
        SECOND_BATCH.await();
        SPARK.sparkContext().cancelAllJobs();

        assertThatThrownBy(job::join).hasMessageContaining("cancel");
        // The driver hears of a cancellation before the task ends.
        CLOSED_SOURCES.acquire();
        while (ArrowMemory.liveBytes() + ArrowMemory.liveExports() > 0) {
            Thread.sleep(10);
        }
    }

    @Test
    void aVectorThatOutlivesItsBatchThrows() {
        ColumnVector names;
        try (ColumnarBatches reader =
                new ColumnarBatches(ITEMS.field(), 0, () -> ITEMS.exportStream(List.of(Item.of(1))))) {
            assertThat(reader.next()).isTrue();
            names = reader.get().column(1);
            assertThat(names.getUTF8String(0)).hasToString("item 1");
        }
        assertThatThrownBy(() -> names.getUTF8String(0)).isInstanceOf(IllegalStateException.class);
    }
}
