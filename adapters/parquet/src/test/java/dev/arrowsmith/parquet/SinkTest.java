package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.RecordSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SinkTest {
    @TempDir
    Path folder;

    @ArrowRecord
    record Stamp(String text, Instant time) {}

    private Path path() {
        return folder.resolve("data.parquet");
    }

    private RecordSink<Samples.Count> sink() {
        return Parquet.writer(path(), Samples_CountArrow.CODEC);
    }

    @Test
    void aFileAppearsOnlyAtTheFinish() {
        try (RecordSink<Samples.Count> out = sink()) {
            out.add(new Samples.Count(0));
            out.flush();
            out.addAll(Samples.range(1, 20_000).stream().map(Samples.Count::new).toList());
            assertThat(path()).doesNotExist();
            assertThat(out.finish()).isEqualTo(20_000);
            assertFails(Code.STATE, () -> out.add(new Samples.Count(0)));
            out.abort();
        }
        assertThat(Samples.numbers(Parquet.read(path()))).isEqualTo(Samples.range(0, 20_000));
        try (ArrowStream stream = Parquet.read(path());
                ArrowData firstGroup = stream.next()) {
            assertThat(firstGroup.length()).isOne();
        }
    }

    @Test
    void aForgottenFinishIsNeverSilentAndAnAbortIs() {
        Parquet.write(path(), Samples.counts(7, 8));
        RecordSink<Samples.Count> forgotten = sink();
        forgotten.add(new Samples.Count(1));
        assertFails(Code.STATE, forgotten::close, "without finish()", "data.parquet");
        forgotten.close();
        try (RecordSink<Samples.Count> out = sink()) {
            out.add(new Samples.Count(1));
            out.flush();
            out.abort();
        }
        assertThat(Samples.files(folder)).containsExactly(path());
        assertThat(Samples.numbers(Parquet.read(path()))).containsExactly(7L);
    }

    @Test
    void aRowThatFailsIsDroppedAndTheSinkGoesOn() {
        Stamp good = new Stamp("good", Instant.EPOCH);
        try (RecordSink<Stamp> out = Parquet.writer(path(), SinkTest_StampArrow.CODEC)) {
            out.addAll(Collections.nCopies(9000, good));
            assertFails(Code.VALUE, () -> out.add(new Stamp("half written", Instant.MAX)), "Column 'time', row 9000");
            assertFails(Code.VALUE, () -> out.add(new Stamp("\uD800", Instant.EPOCH)), "Column 'text', row 9000");
            assertThatThrownBy(() -> out.add(null)).isInstanceOf(NullPointerException.class);
            out.add(good);
            assertThat(out.finish()).isEqualTo(9001);
        }
        assertThat(Samples.read(SinkTest_StampArrow.CODEC, path()))
                .hasSize(9001)
                .containsOnly(good);
    }

    @Test
    void soIsOneThatSparkCannotHold() {
        Stamp good = new Stamp("good", Instant.ofEpochSecond(1, 1000));
        try (RecordSink<Stamp> out = Parquet.writer(
                path(), SinkTest_StampArrow.CODEC, ParquetOptions.defaults().forSpark())) {
            out.add(good);
            assertFails(
                    Code.VALUE,
                    () -> out.add(new Stamp("fine", Instant.ofEpochSecond(1, 1))),
                    "Column 'time', row 1",
                    "MICROS");
            out.add(good);
            out.finish();
        }
        assertThat(Samples.read(SinkTest_StampArrow.CODEC, path())).containsExactly(good, good);
        assertThat(Parquet.scan(path()).field().children().getLast().format()).isEqualTo("tsu:UTC");
    }

    @Test
    void threadsTakeTurns() {
        try (RecordSink<Samples.Count> out = sink()) {
            try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
                Samples.range(0, 30_000).forEach(n -> threads.execute(() -> out.add(new Samples.Count(n))));
            }
            out.finish();
        }
        assertThat(Samples.numbers(Parquet.read(path())).stream().sorted()).isEqualTo(Samples.range(0, 30_000));
    }

    @Test
    void anOutputThatFailsEndsTheSink() {
        OutputStream broken = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        try (RecordSink<Samples.Count> out = Parquet.writer(broken, Samples_CountArrow.CODEC)) {
            out.add(new Samples.Count(1));
            assertThatThrownBy(out::flush)
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("Broken pipe");
            assertFails(Code.STATE, out::finish, "Broken pipe");
        }
    }

    @Test
    void aSourceThatFailsLeavesTheOldFileAndAnOutputWithNoFooter() {
        Supplier<ArrowStream> failing =
                () -> Samples_CountArrow.exportStream(Stream.of(2L, 1L, 0L).map(n -> new Samples.Count(4 / n)), 1);
        ParquetOptions eager = ParquetOptions.defaults().rowGroupRows(1);
        Parquet.write(path(), Samples.counts(7, 8));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThatThrownBy(() -> Parquet.write(path(), failing.get(), eager)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> Parquet.write(out, failing.get(), eager)).isInstanceOf(ArithmeticException.class);
        assertThat(Samples.files(folder)).containsExactly(path());
        assertThat(Samples.numbers(Parquet.read(path()))).containsExactly(7L);
        assertFails(Code.LAYOUT, () -> Parquet.read(out.toByteArray()));
    }
}
