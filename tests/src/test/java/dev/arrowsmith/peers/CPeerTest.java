package dev.arrowsmith.peers;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Float64Rank2;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.abi.StreamCalls;
import dev.arrowsmith.internal.schema.SchemaImage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CPeerTest {
    enum Side {
        BUY,
        SELL
    }

    @ArrowRecord
    record Row(long id, @Nullable String label, boolean even) {
        static Row of(long id) {
            return new Row(id, id % 3 == 0 ? null : "row " + id, id % 2 == 0);
        }
    }

    @ArrowRecord(metadata = "desk=rates")
    record Order(Side side, int[] fills, Double limit) {}

    private static final String ROW_SCHEMA = "+s(id:l, label:u?, even:b)";
    private static final List<Order> ORDERS =
            List.of(new Order(Side.SELL, new int[] {3, -4}, 1.5), new Order(null, new int[0], null));

    private static CPeer c;

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        c = CPeer.compile(folder);
    }

    @AfterEach
    void everyStructOfTheProducerWasReleasedOnce() {
        assertThat(c.liveStructs()).isZero();
    }

    @Test
    void sizesAndOffsetsAreTheCompilers() throws IllegalAccessException {
        List<String> ours = new ArrayList<>();
        ours.addAll(constants("ArrowSchema", SchemaImage.class));
        ours.addAll(constants("ArrowArray", ArrayStruct.class));
        ours.addAll(constants("ArrowArrayStream", StreamCalls.class));

        assertThat(c.layout().lines())
                .contains("ArrowSchema.size 72", "ArrowArray.size 80", "ArrowArrayStream.size 40")
                .containsExactlyInAnyOrderElementsOf(ours);
    }

    @Test
    void consumesAMaskedMatrix() {
        ArrowData matrix = Float64Rank2.export(
                new double[][] {{1, 2, 3}, {4, 5, 6.5}}, new boolean[][] {{true, false, true}, {true, true, true}});
        assertThat(c.consume(matrix)).isEqualTo("g? gld.rank=2 gld.dims=2,3\n[1 4 null 5 3 6.5]");
    }

    @Test
    void consumesRecords() {
        assertThat(c.consume(CPeerTest_OrderArrow.export(ORDERS))).isEqualTo("""
                +s desk=rates(side:c? of u, fills:+l?(item:i), limit:g?)
                [{'SELL' [3 -4] 1.5} {null [] null}]""");
    }

    @Test
    void consumesASliceThatOutlivesItsParent() {
        ArrowData slice;
        try (ArrowData batch = CPeerTest_RowArrow.export(rows(0, 12))) {
            slice = batch.slice(9, 2);
        }
        assertThat(c.consume(slice)).isEqualTo(ROW_SCHEMA + "\n[{9 null 0} {10 'row 10' 1}]");
    }

    @Test
    void consumesAChildThatOutlivesItsParent() {
        assertThat(c.consumeChild(CPeerTest_OrderArrow.export(ORDERS), 0)).isEqualTo("c? of u\n['SELL' null]");
        assertThat(c.consumeChild(CPeerTest_OrderArrow.export(ORDERS), 1)).isEqualTo("+l?(item:i)\n[[3 -4] []]");
    }

    @Test
    void consumesAStreamFromItsOwnThreads() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Stream<Row> source = rows(0, 3).stream().peek(row -> threads.add(Thread.currentThread()));
        try (ArrowStream stream = CPeerTest_RowArrow.exportStream(source, 2)) {
            assertThat(c.consume(stream, 9)).isEqualTo(ROW_SCHEMA + "\n[{0 null 1} {1 'row 1' 0}]\n[{2 'row 2' 1}]");
        }
        assertThat(threads).hasSizeGreaterThan(1).doesNotContain(Thread.currentThread());
    }

    @Test
    void abandoningAStreamClosesItsSource() {
        AtomicInteger closes = new AtomicInteger();
        Stream<Row> endless = Stream.iterate(0, id -> id + 1).map(Row::of).onClose(closes::incrementAndGet);
        try (ArrowStream stream = CPeerTest_RowArrow.exportStream(endless, 1)) {
            assertThat(c.consume(stream, 1)).isEqualTo(ROW_SCHEMA + "\n[{0 null 1}]");
            assertThat(closes).hasValue(1);
        }
        assertThat(closes).hasValue(1);
    }

    @Test
    void aSourcesFailureReachesTheConsumerAndClose() {
        RuntimeException failure = new IllegalStateException("the feed dropped");
        Stream<Row> source = rows(0, 3).stream().peek(row -> {
            if (row.id() == 2) {
                throw failure;
            }
        });
        ArrowStream stream = CPeerTest_RowArrow.exportStream(source, 1);

        assertThat(c.consume(stream, 9)).contains("[{0 null 1}]").endsWith("\nerror 5: " + failure);
        assertThatThrownBy(stream::close).isSameAs(failure);
    }

    @Test
    void aFailureAfterTheFirstCloseReachesTheNextOne() {
        RuntimeException failure = new IllegalStateException("the feed dropped");
        ArrowStream stream = CPeerTest_RowArrow.exportStream(Stream.<Row>generate(() -> {
            throw failure;
        }));
        try (ArrowStream moved = ArrowStream.allocate()) {
            stream.moveTo(moved.address());
            stream.close();
            assertThat(c.consume(moved, 9)).endsWith(failure.toString());
        }
        assertThatThrownBy(stream::close).isSameAs(failure);
        stream.close();
    }

    @Test
    void producesRecordsAtAnOffset() {
        assertThat(CPeerTest_RowArrow.importRows(c.produce(0, 20))).isEqualTo(rows(0, 20));
        assertThat(CPeerTest_RowArrow.importRows(c.produce(11, 9))).isEqualTo(rows(11, 20));
        assertThat(CPeerTest_RowArrow.importRows(c.produce(5, 0))).isEmpty();
    }

    @Test
    void producesIntoItsOwnStructs() {
        ArrowData data;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment schema = arena.allocate(72, 8);
            MemorySegment array = arena.allocate(80, 8);
            c.produce(schema.address(), array.address(), 1, 4);
            data = ArrowData.take(schema, array);
        }
        assertThat(CPeerTest_RowArrow.importRows(data)).isEqualTo(rows(1, 5));
    }

    @Test
    void aViewKeepsTheProducersMemoryUntilItCloses() {
        ArrowData column;
        try (ArrowData batch = c.produce(3, 4)) {
            column = batch.child("id");
        }
        try (Int64Rank1 ids = Int64Rank1.view(column)) {
            assertThat(c.liveStructs()).isPositive();
            assertThat(ids.toArray()).containsExactly(3, 4, 5, 6);
        }
    }

    @Test
    void aFailedImportReleasesTheProducer() {
        assertFails(Code.TYPE, () -> Float64Rank1.importArray(c.produce(0, 3)));
    }

    @Test
    void producesAStream() {
        assertThat(CPeerTest_RowArrow.importStream(c.produceStream(100, 17, false))
                        .toList())
                .isEqualTo(rows(0, 100));
        assertThat(CPeerTest_RowArrow.importRows(c.produceStream(100, 17, false).readAll()))
                .isEqualTo(rows(0, 100));
    }

    @Test
    void aProducersFailureArrivesWithItsText() {
        List<Row> seen = new ArrayList<>();
        assertFails(
                        Code.STREAM,
                        () -> CPeerTest_RowArrow.importStream(c.produceStream(4, 2, true))
                                .forEach(seen::add))
                .hasMessageContaining("the tape tore");
        assertThat(seen).isEqualTo(rows(0, 4));
    }

    private static List<Row> rows(long from, long to) {
        return LongStream.range(from, to).mapToObj(Row::of).toList();
    }

    private static List<String> constants(String struct, Class<?> offsets) throws IllegalAccessException {
        List<String> lines = new ArrayList<>();
        for (Field constant : offsets.getFields()) {
            lines.add(struct + "." + constant.getName().toLowerCase(Locale.ROOT) + " " + constant.getInt(null));
        }
        return lines;
    }
}
