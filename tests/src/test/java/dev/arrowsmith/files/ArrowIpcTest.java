package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.CompressionType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ownership, laziness and files, as a user meets them. */
class ArrowIpcTest {
    enum Side {
        BUY,
        SELL
    }

    record Fill(
            @ArrowColumn long id,
            String word,
            Side side,
            List<Double> prices,
            @Nullable Instant time) {}

    private static final List<Fill> FILLS = LongStream.range(0, 1000)
            .mapToObj(i -> new Fill(
                    i,
                    "é" + i,
                    Side.values()[(int) i % 2],
                    List.of(i / 4.0),
                    i % 3 == 0 ? null : Instant.ofEpochSecond(i)))
            .toList();

    @TempDir
    Path folder;

    private Path path() {
        return folder.resolve("data.arrow");
    }

    private static ArrowStream fills() {
        return ArrowIpcTest_FillArrow.exportStream(FILLS, 300);
    }

    @ParameterizedTest
    @EnumSource
    void recordsComeBackWithTheirSchema(Compression compression) throws IOException {
        for (Form form : Form.values()) {
            form.write(path(), fills(), compression);
            for (Way way : Way.values()) {
                ArrowStream stream = way.read(path());
                assertThat(stream.field())
                        .hasToString(ArrowIpcTest_FillArrow.field().toString());
                assertThat(ArrowIpcTest_FillArrow.importStream(stream).toList()).isEqualTo(FILLS);
            }
        }
    }

    @Test
    void theSameRowsGiveTheSameBytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(ArrowIpc.write(out, fills())).isEqualTo(1000);
        ArrowIpc.toBytes(WordArrow.exportStream(Collections.nCopies(9000, new Word("stale"))));
        assertThat(ArrowIpc.toBytes(fills())).isEqualTo(out.toByteArray());
    }

    @ParameterizedTest
    @EnumSource
    void batchesAndStreamsOutliveTheirFile(Form form) throws IOException {
        form.write(path(), fills(), Compression.NONE);
        ArrowFile file = ArrowIpc.open(path());
        assertThat(file.batchCount()).isEqualTo(4);
        ArrowData last = file.batch(3);
        ArrowData first = file.batch(0);
        ArrowStream two = file.stream("WORD", "id");
        assertThatThrownBy(() -> file.batch(4)).isInstanceOf(IndexOutOfBoundsException.class);
        assertFails(Code.TYPE, () -> file.stream("price"), "'price'", "missing");
        file.close();
        file.close();
        assertFails(Code.STATE, file::batchCount, "closed");
        assertThat(two.field().children()).extracting(ArrowField::name).containsExactly("word", "id");
        assertThat(Word.values(two)).hasSize(1000).endsWith("é999");
        assertThat(ArrowIpcTest_FillArrow.importRows(last)).isEqualTo(FILLS.subList(900, 1000));
        assertThat(ArrowIpcTest_FillArrow.importRows(first)).isEqualTo(FILLS.subList(0, 300));
    }

    @Test
    void anOpenStreamGivesEachBatchItsOwnDictionaryInAnyOrder() throws IOException {
        byte[] index = Crafted.indexBatch(0).bytes();
        Files.write(
                path(),
                Crafted.join(
                        Crafted.schema(Crafted.WORDS),
                        Crafted.letters("a").asDictionary(0, false),
                        index,
                        Crafted.letters("b").asDictionary(0, false),
                        index));
        try (ArrowFile file = ArrowIpc.open(path())) {
            assertThat(IntStream.of(1, 0, 0, 1)
                            .mapToObj(i -> WordArrow.importRows(file.batch(i))
                                    .getFirst()
                                    .word()))
                    .containsExactly("b", "a", "a", "b");
        }
    }

    @Test
    void otherColumnsAreNeitherDecompressedNorChecked() throws IOException {
        byte[] damaged = Crafted.longs(1000, 1);
        byte[] batch = Crafted.batch(1)
                .node(1, 0)
                .buffers(new byte[0], damaged)
                .node(1, 0)
                .buffers(new byte[0], Crafted.longs(-1, 7))
                .compressed(CompressionType.ZSTD)
                .bytes();
        byte[] dictionary =
                Crafted.letters("a").compressed(CompressionType.ZSTD).asDictionary(0, false);
        Files.write(path(), Crafted.join(Crafted.schema(Crafted.WORDS, Crafted.LONGS), dictionary, batch));
        try (ArrowFile file = ArrowIpc.open(path())) {
            assertThat(Num.values(file.stream("n"))).containsExactly(7L);
            assertFails(Code.LAYOUT, () -> file.batch(0), "Column 'word'", "ZSTD");
        }
    }

    @Test
    void aMappedBatchIsNotCopied() {
        ArrowIpc.write(path(), Num.range(100_000, 100_000));
        try (ArrowData all = Way.MAP.read(path()).readAll()) {
            assertThat(all.length()).isEqualTo(100_000);
            assertThat(ArrowMemory.liveBytes()).isLessThan(20_000);
        }
    }

    @Test
    void theLastReleaseUnmapsTheFile() throws IOException {
        Path maps = Path.of("/proc/self/maps");
        assumeTrue(Files.exists(maps), "Only Linux lists its mappings");
        ArrowIpc.write(path(), fills());
        ArrowData batch;
        try (ArrowStream stream = Way.MAP.read(path())) {
            batch = stream.next();
        }
        assertThat(Files.readString(maps)).contains(path().toString());
        batch.close();
        assertThat(Files.readString(maps)).doesNotContain(path().toString());
    }

    @Test
    void aFileCanBeRewrittenFromItself() {
        ArrowIpc.write(path(), Num.range(100_000, 1000));
        ArrowStream old = ArrowIpc.read(path());
        assertThat(ArrowIpc.write(path(), ArrowIpc.read(path()), Compression.ZSTD))
                .isEqualTo(100_000);
        assertThat(Num.values(ArrowIpc.read(path()))).hasSize(100_000).isEqualTo(Num.values(old));
    }

    @Test
    void aSourceThatFailsEvenAsItClosesLeavesTheOldFile() {
        ArrowIpc.write(path(), Num.range(2, 2));
        RuntimeException failure = new IllegalStateException("source");
        Runnable fail = () -> {
            throw failure;
        };
        Stream<Num> midway = LongStream.range(0, 9).mapToObj(n -> {
            if (n == 5) {
                fail.run();
            }
            return new Num(n);
        });
        for (Stream<Num> rows : List.of(midway, Stream.of(new Num(7L)).onClose(fail))) {
            assertThatThrownBy(() -> ArrowIpc.write(path(), NumArrow.exportStream(rows, 2)))
                    .isSameAs(failure);
            assertThat(folder.toFile().list()).containsExactly("data.arrow");
            assertThat(Num.values(ArrowIpc.read(path()))).containsExactly(0L, 1L);
        }
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndItsLinks() throws IOException {
        Files.setPosixFilePermissions(Files.createFile(path()), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), path());
        ArrowIpc.write(link, Num.range(1, 1));
        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path())))
                .isEqualTo("rw-------");
        assertThat(Num.values(ArrowIpc.read(path()))).containsExactly(0L);
    }

    @Test
    void aZipEntryIsReadWithoutAMapping() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("data.zip"), Map.of("create", "true"))) {
            ArrowIpc.write(zip.getPath("a.arrow"), Num.range(2, 1));
            assertThat(Num.values(Way.PATH.read(zip.getPath("a.arrow")))).containsExactly(0L, 1L);
            assertThat(Num.values(Way.OPEN.read(zip.getPath("a.arrow")))).containsExactly(0L, 1L);
        }
    }

    @Test
    void aFailureOfInputOrOutputIsUncheckedAndLeaksNothing() throws IOException {
        assertThatThrownBy(() -> ArrowIpc.read(path()))
                .isInstanceOf(UncheckedIOException.class)
                .hasCauseInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> ArrowIpc.write(folder, fills()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("regular");
        assertThatThrownBy(() -> ArrowIpc.write(folder.resolve("no/folder"), fills()))
                .isInstanceOf(UncheckedIOException.class);
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThatThrownBy(() -> ArrowIpc.write(closed, fills())).isInstanceOf(UncheckedIOException.class);
        ArrowIpc.write(Files.newOutputStream(path()), fills());
        InputStream in = Files.newInputStream(path());
        ArrowStream stream = ArrowIpc.read(in);
        in.close();
        assertThatThrownBy(() -> Way.drain(stream)).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aWriterTakesItsStreamOverWhateverIsWrong() {
        assertThatThrownBy(() -> ArrowIpc.write((Path) null, fills())).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> ArrowIpc.toBytes(fills(), null)).isInstanceOf(NullPointerException.class);
        try (ArrowData batch = NumArrow.export(List.of(new Num(1L)))) {
            assertFails(Code.TYPE, () -> ArrowIpc.toBytes(ArrowStream.of(batch.child("n"))), "ArrowData.batch");
        }
    }

    @Test
    void anInputIsReadLazilyAndClosedAtTheRelease() {
        AtomicInteger closes = new AtomicInteger();
        byte[] bytes = ArrowIpc.toBytes(Num.range(3000, 1000));
        Function<byte[], ByteArrayInputStream> counting = content -> new ByteArrayInputStream(content) {
            @Override
            public void close() {
                closes.incrementAndGet();
            }
        };
        ByteArrayInputStream in = counting.apply(bytes);
        try (ArrowStream stream = ArrowIpc.read(in)) {
            stream.next().close();
            assertThat(in.available()).isGreaterThan(16_000);
            assertThat(closes).hasValue(0);
        }
        assertThat(closes).hasValue(1);
        assertFails(Code.LAYOUT, () -> ArrowIpc.read(counting.apply(Arrays.copyOf(bytes, 20))));
        assertThat(closes).hasValue(2);
    }

    @Test
    void anOutputIsFlushedAfterEachBatchAndLeftOpen() {
        List<Integer> rowsAtFlush = new ArrayList<>();
        AtomicInteger rows = new AtomicInteger();
        OutputStream out = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                rowsAtFlush.add(rows.get());
            }

            @Override
            public void close() {
                throw new AssertionError("closed");
            }
        };
        ArrowIpc.write(
                out,
                NumArrow.exportStream(
                        Stream.generate(() -> new Num((long) rows.incrementAndGet()))
                                .limit(4),
                        2));
        assertThat(rowsAtFlush).containsExactly(0, 2, 4, 4);
    }
}
