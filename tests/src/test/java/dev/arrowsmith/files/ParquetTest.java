package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.adbc.Parquet;
import dev.arrowsmith.peers.Python;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
    enum Side {
        BUY,
        SELL
    }

    record Fill(
            long id,
            Side side,
            @ArrowColumn(precision = 38, scale = 2) BigDecimal price,
            @Nullable Instant placed,
            LocalTime clock,
            UUID key,
            List<Word> notes,
            Map<String, Double> fees) {}

    record Wait(
            @ArrowColumn(name = "it's \"long\"", unit = ArrowUnit.MICROS)
            Duration time) {}

    record Gap(@ArrowColumn List<ArrowInterval> gaps) {}

    record Moment(@ArrowColumn LocalDateTime time) {}

    private static final List<Fill> FILLS = LongStream.range(0, 5000)
            .mapToObj(i -> new Fill(
                    i,
                    Side.values()[(int) i % 2],
                    new BigDecimal("1" + "0".repeat(35) + ".25"),
                    i % 3 == 0 ? null : Instant.ofEpochSecond(i, 123_456_789),
                    LocalTime.ofNanoOfDay(i),
                    new UUID(-i, i),
                    List.of(new Word("é" + i), new Word(null)),
                    Map.of("fee", i / 4.0)))
            .toList();

    @TempDir
    Path folder;

    private Path path() {
        return folder.resolve("data.parquet");
    }

    @Test
    void recordsComeBackInOrder() {
        assertThat(Parquet.write(path(), ParquetTest_FillArrow.exportStream(FILLS, 700)))
                .isEqualTo(5000);
        assertThat(ParquetTest_FillArrow.importStream(Parquet.read(path())).toList())
                .isEqualTo(FILLS);
        Parquet.write(path(), Num.range(300_000, 8192));
        assertThat(Num.values(Parquet.read(path())))
                .isEqualTo(LongStream.range(0, 300_000).boxed().toList());
        assertThat(Parquet.write(path(), Num.range(0, 1))).isZero();
        assertThat(Num.values(Parquet.read(path()))).isEmpty();
        assertThat(folder.toFile().list()).containsExactly("data.parquet");
    }

    @Tag("peers")
    @Test
    void pyarrowAndWeReadEachOther() {
        Parquet.write(path(), ParquetTest_FillArrow.exportStream(FILLS));
        try (Python python = Peers.python(path())) {
            python.run("import pyarrow.parquet as pq\ntable = pq.read_table(path)");
            assertThat(ParquetTest_FillArrow.importStream(python.stream("table"))
                            .toList())
                    .isEqualTo(FILLS);
            python.put("reader", ParquetTest_FillArrow.exportStream(FILLS));
            python.run("pq.write_table(reader.read_all(), path, compression='zstd', row_group_size=999)");
        }
        assertThat(ParquetTest_FillArrow.importStream(Parquet.read(path())).toList())
                .isEqualTo(FILLS);
    }

    @Test
    void aPathIsNoPatternAndAFolderNoColumn() throws IOException {
        Path partition = Files.createDirectory(folder.resolve("word=folder"));
        List<String> names = List.of("ab", "a*", "a?", "a[b]", "x\\y*", "it's.gz");
        names.forEach(name -> Parquet.write(partition.resolve(name), WordArrow.exportStream(List.of(new Word(name)))));
        assertThat(Word.values(
                        Parquet.read(names.stream().map(partition::resolve).toArray(Path[]::new))))
                .isEqualTo(names);
    }

    @Test
    void whatIsNoLocalFileIsAnIoFailure() throws IOException {
        assertThatThrownBy(() -> Parquet.read(folder.resolve("*.parquet")))
                .isInstanceOf(UncheckedIOException.class)
                .hasCauseInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> Parquet.read(folder)).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> Parquet.write(folder, Num.range(1, 1))).isInstanceOf(UncheckedIOException.class);
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("data.zip"), Map.of("create", "true"))) {
            assertThatThrownBy(() -> Parquet.write(zip.getPath("a"), Num.range(1, 1)))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("default file system");
        }
        assertThatThrownBy(Parquet::read).isInstanceOf(IllegalArgumentException.class);
        assertFails(
                Code.STREAM,
                () -> Parquet.read(Files.writeString(path(), "symbol,price\nACME,12.5\n")),
                "data.parquet");
    }

    @Test
    void aSourceThatFailsLeavesTheOldFile() {
        Parquet.write(path(), Num.range(2, 2));
        Stream<Num> rows = Stream.of(2L, 1L, 0L).map(n -> new Num(4 / n));
        assertThatThrownBy(() -> Parquet.write(path(), NumArrow.exportStream(rows, 1)))
                .isInstanceOf(ArithmeticException.class);
        assertThat(folder.toFile().list()).containsExactly("data.parquet");
        assertThat(Parquet.write(path(), Parquet.read(path(), path()))).isEqualTo(4);
        assertThat(Num.values(Parquet.read(path()))).containsExactly(0L, 1L, 0L, 1L);
    }

    @Test
    void aBatchOutlivesItsStream() {
        Parquet.write(path(), Num.range(100_000, 8192));
        ArrowData first;
        try (ArrowStream stream = Parquet.read(path())) {
            first = stream.next();
        }
        assertThat(NumArrow.importRows(first)).startsWith(new Num(0L), new Num(1L));
    }

    @Test
    void durationsAndIntervalsAreKeptOrRefused() {
        List<Wait> whole = List.of(new Wait(Duration.ofMillis(1500)), new Wait(Duration.ofDays(60)));
        Parquet.write(path(), ParquetTest_WaitArrow.exportStream(whole));
        List<Wait> fine = List.of(whole.getFirst(), new Wait(Duration.ofNanos(1_500_000)));
        assertFails(
                Code.VALUE, () -> Parquet.write(path(), ParquetTest_WaitArrow.exportStream(fine)), "long\"', row 1");
        List<Gap> hours = List.of(
                new Gap(List.of(new ArrowInterval(0, 0, Duration.ofDays(3).toNanos()))));
        assertFails(
                Code.VALUE,
                () -> Parquet.write(path(), ParquetTest_GapArrow.exportStream(hours)),
                "'gaps', row 0",
                "3 days");
        assertThat(ParquetTest_WaitArrow.importStream(Parquet.read(path())).toList())
                .isEqualTo(whole);
    }

    @Tag("peers")
    @Test
    void filesMayDifferInOrderAndLetterCaseAlone() {
        Path other = Path.of(path() + "2");
        try (Python python = Peers.python(path())) {
            python.run("import pyarrow.parquet as pq\npq.write_table(pa.table({'n': [1], 'm': [7]}), path)");
            python.run("pq.write_table(pa.table({'M': [8], 'N': [2]}), path + '2')");
            assertThat(Num.values(Parquet.read(path(), other))).containsExactly(1L, 2L);
            python.run("pq.write_table(pa.table({'n': [2.5], 'm': [8]}), path + '2')");
            assertFails(Code.TYPE, () -> Parquet.read(path(), other), "Column 'n'", "data.parquet2");
            python.run("pq.write_table(pa.table({'n': [2], 'm': [8], 'more': [9]}), path + '2')");
            assertFails(Code.TYPE, () -> Parquet.read(path(), other), "Column 'more'", "missing");
        }
    }

    @Tag("peers")
    @Test
    void nothingIsRoundedAsItIsRead() {
        try (Python python = Peers.python(path())) {
            python.run("""
                    import pyarrow.parquet as pq
                    times = pa.table({'time': pa.array([123_456_789], pa.timestamp('ns'))})
                    pq.write_table(times, path, use_deprecated_int96_timestamps=True)
                    """);
            assertThat(ParquetTest_MomentArrow.importStream(Parquet.read(path()))
                            .toList())
                    .containsExactly(new Moment(LocalDateTime.of(1970, 1, 1, 0, 0, 0, 123_456_789)));
            python.run("""
                    far = pa.table({'time': pa.array([0, 2**57], pa.timestamp('us'))})
                    pq.write_table(far, path, use_deprecated_int96_timestamps=True)
                    """);
            assertFails(Code.VALUE, () -> Parquet.read(path()).readAll(), "Column 'time', row 1", "INT96");

            python.run("pq.write_table(pa.table({'wide': pa.array([10**45 + 1], pa.decimal256(50))}), path)");
            assertFails(Code.TYPE, () -> Parquet.read(path()), "Column 'wide'", "38 digits");
        }
    }
}
