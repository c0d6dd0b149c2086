package dev.arrowsmith.arrowjava;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.arrowjava.RootTest.Order;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;

class ReaderTest extends WithAllocator {
    @ArrowRecord
    record Tag(@ArrowColumn(dictionary = true) String name) {}

    @ArrowRecord
    @NullUnmarked
    record Tagged(
            @ArrowColumn(dictionary = true) String name,

            @ArrowColumn(dictionary = true, kind = ArrowKind.UTF8_VIEW)
            List<String> list,

            @ArrowColumn(dictionary = true) Map<String, String> map,
            Tag nested,
            List<Day.Sky> skies) {
        static Tagged of(int i) {
            String text = "S" + i;
            return i == 6
                    ? new Tagged(null, null, null, null, null)
                    : new Tagged(
                            text,
                            Arrays.asList(text.repeat(9), null),
                            Map.of("k", text),
                            new Tag(text),
                            List.of(Day.Sky.RAIN));
        }
    }

    @ArrowRecord
    record Forecast(LocalDate date, double temperature, Outlook sky) {
        enum Outlook {
            RAIN,
            SUN
        }
    }

    private static final List<Tagged> TAGGED =
            IntStream.range(0, 7).mapToObj(Tagged::of).toList();

    private static final List<Order> ORDERS =
            IntStream.range(0, 10).mapToObj(Order::of).toList();

    @Test
    void batchesOutliveTheReaderThatReusesItsRoot() throws IOException {
        byte[] ipc = write(RootTest_OrderArrow.exportStream(ORDERS, 4));
        List<ArrowData> batches = new ArrayList<>();
        try (ArrowStream stream = read(ipc)) {
            for (ArrowData batch = stream.next(); batch != null; batch = stream.next()) {
                batches.add(batch);
            }
        }
        assertThat(batches.stream().map(RootTest_OrderArrow::importRows))
                .containsExactly(ORDERS.subList(0, 4), ORDERS.subList(4, 8), ORDERS.subList(8, 10));
    }

    @Test
    void eachBatchKeepsItsOwnDictionary() throws IOException {
        List<Tag> tags =
                Stream.of("foo", "foo", "bar", "foo", "baz").map(Tag::new).toList();
        byte[] ipc = write(ReaderTest_TagArrow.exportStream(tags, 2));
        assertThat(ReaderTest_TagArrow.importRows(read(ipc).readAll())).isEqualTo(tags);
    }

    @Test
    void aFileWriterGetsEveryBatchsValues() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowReader reader = ArrowJava.toReader(allocator, ReaderTest_TaggedArrow.exportStream(TAGGED, 2));
                ArrowFileWriter writer =
                        new ArrowFileWriter(reader.getVectorSchemaRoot(), reader, Channels.newChannel(bytes))) {
            while (reader.loadNextBatch()) {
                writer.writeBatch();
            }
        }
        ArrowReader file =
                new ArrowFileReader(new ByteArrayReadableSeekableByteChannel(bytes.toByteArray()), allocator);

        assertThat(ReaderTest_TaggedArrow.importStream(ArrowJava.take(allocator, file))
                        .toList())
                .isEqualTo(TAGGED);
    }

    @Test
    void anEnumsDictionaryIsThereBeforeTheFirstBatch() throws IOException {
        Stream<Day> untouched = Stream.generate(() -> {
            throw new AssertionError("The reader is not lazy");
        });
        try (ArrowReader reader = ArrowJava.toReader(allocator, DayArrow.exportStream(untouched))) {
            long id = reader.getVectorSchemaRoot()
                    .getVector("sky")
                    .getField()
                    .getDictionary()
                    .getId();

            assertThat(values(reader.lookup(id).getVector(), reader)).containsExactly("SUN", "RAIN");
        }
    }

    @Test
    void aBatchWithAnotherEnumsDictionaryIsRefused() throws IOException {
        ArrowData other =
                ReaderTest_ForecastArrow.export(List.of(new Forecast(LocalDate.EPOCH, 0, Forecast.Outlook.SUN)));
        try (ArrowReader reader = ArrowJava.toReader(
                allocator, ArrowStream.of(DayArrow.field(), List.of(other).iterator()))) {
            assertFails(Code.VALUE, reader::loadNextBatch, "sky", "another dictionary");
        }
    }

    @Test
    void slicedBatchesArriveRight() throws IOException {
        try (ArrowData all = RootTest_OrderArrow.export(ORDERS);
                ArrowReader reader = ArrowJava.toReader(allocator, ArrowStream.of(all.slice(7, 2), all.slice(3, 1)))) {
            List<String> ids = new ArrayList<>();
            while (reader.loadNextBatch()) {
                ids.addAll(values(reader.getVectorSchemaRoot().getVector("id"), reader));
            }
            assertThat(ids).containsExactly("7", "8", "3");
            assertThat(reader.loadNextBatch()).isFalse();
            assertThat(reader.getVectorSchemaRoot().getRowCount()).isZero();
        }
    }

    @Test
    void aReaderIsLazyAndClosesItsSource() throws IOException {
        AtomicInteger closes = new AtomicInteger();
        Stream<Order> endless = Stream.iterate(0, id -> id + 1).map(Order::of).onClose(closes::incrementAndGet);
        ArrowStream stream = RootTest_OrderArrow.exportStream(endless, 3);
        try (ArrowReader reader = ArrowJava.toReader(allocator, stream)) {
            stream.close();
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(closes).hasValue(0);
        }
        assertThat(closes).hasValue(1);
    }

    @Test
    void aSourcesExceptionIsThrownAsItIs() throws IOException {
        RuntimeException failure = new IllegalStateException("the feed dropped");
        Stream<Order> failing = Stream.generate(() -> {
            throw failure;
        });
        try (ArrowReader reader = ArrowJava.toReader(allocator, RootTest_OrderArrow.exportStream(failing))) {
            assertThatThrownBy(reader::loadNextBatch).isSameAs(failure);
        }
    }

    @Test
    void aTruncatedFileIsAStreamError() throws IOException {
        byte[] ipc = write(RootTest_OrderArrow.exportStream(ORDERS, 4));
        assertFails(Code.STREAM, () -> read(Arrays.copyOf(ipc, 20))).hasCauseInstanceOf(IOException.class);
        assertFails(Code.STREAM, () -> read(Arrays.copyOf(ipc, ipc.length - 20)).readAll())
                .hasCauseInstanceOf(IOException.class);
    }

    private byte[] write(ArrowStream stream) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowReader reader = ArrowJava.toReader(allocator, stream);
                ArrowStreamWriter writer = new ArrowStreamWriter(reader.getVectorSchemaRoot(), reader, bytes)) {
            while (reader.loadNextBatch()) {
                writer.writeBatch();
            }
        }
        return bytes.toByteArray();
    }

    private ArrowStream read(byte[] ipc) {
        return ArrowJava.take(allocator, new ArrowStreamReader(new ByteArrayInputStream(ipc), allocator));
    }
}
