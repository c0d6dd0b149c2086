package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.testing.RawArrays;
import dev.hardwood.OutputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ParquetFileWriter;
import java.io.ByteArrayOutputStream;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
    private static final ParquetOptions DEFAULTS = ParquetOptions.defaults();

    @TempDir
    Path folder;

    sealed interface Payment permits Card, Cash {}

    record Card(String number) implements Payment {}

    record Cash() implements Payment {}

    @ArrowRecord(metadata = "origin=test")
    record Declared(
            @Nullable String neverNull,

            @ArrowColumn(
                    name = "a.b",
                    metadata = {"unit=m", "PARQUET:field_id=7"})
            List<Samples.Note> dotted,

            @ArrowColumn(timezone = "Asia/Kolkata", unit = ArrowUnit.MICROS)
            Instant zoned,

            @ArrowColumn(shape = {2, 2}) double @Nullable [][] tensor,
            @ArrowColumn(kind = ArrowKind.UTF8_VIEW) String view,
            Samples.Side side,
            UUID key,
            Duration span) {}

    record Unions(
            @ArrowColumn(kind = ArrowKind.SPARSE_UNION) @Nullable
            Payment sparse,

            @ArrowColumn(kind = ArrowKind.DENSE_UNION) @Nullable
            Payment dense) {}

    @ArrowRecord
    record Gap(List<ArrowInterval> gaps) {}

    record Nothing() {}

    @ArrowRecord
    record Hollow(int n, Nothing nothing) {}

    record Coarse(@ArrowColumn(scale = -2) BigDecimal amount) {}

    record Coded(@ArrowColumn(dictionary = true) String text) {}

    private Path path() {
        return folder.resolve("data.parquet");
    }

    @ParameterizedTest
    @EnumSource
    void recordsComeBackInOrder(ParquetCompression compression) {
        List<Samples.Fill> fills = Samples.fills(9000);
        assertThat(Parquet.write(
                        path(),
                        Samples_FillArrow.exportStream(fills, 700),
                        DEFAULTS.compression(compression).rowGroupRows(8500)))
                .isEqualTo(9000);
        assertThat(Samples.read(Samples_FillArrow.CODEC, path())).isEqualTo(fills);
        assertThat(Samples.readAsOne(Samples_FillArrow.CODEC, path())).isEqualTo(fills);
        assertThat(Samples.files(folder)).containsExactly(path());
    }

    @Test
    void theDeclaredSchemaComesBackWhateverTheData() {
        List<Declared> rows = Stream.of(new double[][] {{1, 2}, {3, 4}}, null)
                .map(tensor -> new Declared(
                        "x",
                        List.of(new Samples.Note("y")),
                        Instant.EPOCH,
                        tensor,
                        "longer than twelve bytes",
                        Samples.Side.SELL,
                        new UUID(1, 2),
                        Duration.ofNanos(-1)))
                .toList();
        for (List<Declared> some : List.of(List.<Declared>of(), rows)) {
            Parquet.write(path(), RoundTripTest_DeclaredArrow.exportStream(some));
            ArrowField stored = Parquet.scan(path()).field();
            assertThat(stored.children())
                    .containsExactlyElementsOf(
                            RoundTripTest_DeclaredArrow.field().children());
            assertThat(stored.metadata()).isEqualTo(Map.of("origin", "test"));
            assertThat(Samples.read(RoundTripTest_DeclaredArrow.CODEC, path()))
                    .usingRecursiveComparison()
                    .isEqualTo(some);
        }
    }

    @Test
    void aUnionIsStoredAsAStruct() {
        List<Unions> rows = List.of(
                new Unions(new Card("4"), new Cash()), new Unions(new Cash(), new Card("5")), new Unions(null, null));
        Parquet.write(path(), RoundTripTest_UnionsArrow.exportStream(rows));
        assertThat(Samples.read(RoundTripTest_UnionsArrow.CODEC, path())).isEqualTo(rows);
    }

    @Test
    void anIntervalIsKeptOrRefused() {
        List<Gap> rows = List.of(
                new Gap(List.of(new ArrowInterval(14, 3, Duration.ofDays(3).toNanos()))));
        Parquet.write(path(), RoundTripTest_GapArrow.exportStream(rows));
        for (ArrowInterval bad :
                List.of(new ArrowInterval(-1, 0, 0), new ArrowInterval(0, 0, 1), new ArrowInterval(0, 0, -1_000_000))) {
            List<Gap> more = List.of(rows.getFirst(), new Gap(List.of(bad)));
            assertFails(
                    Code.VALUE,
                    () -> Parquet.write(path(), RoundTripTest_GapArrow.exportStream(more, 1)),
                    "'gaps[0]', row 1");
        }
        assertThat(Samples.read(RoundTripTest_GapArrow.CODEC, path())).isEqualTo(rows);
    }

    @Test
    void aTypeThatParquetLacksIsRefusedBeforeAnyByte() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertFails(
                Code.TYPE,
                () -> Parquet.write(out, RoundTripTest_HollowArrow.exportStream(List.of())),
                "Column 'nothing'",
                "Leave it out");
        assertFails(
                Code.TYPE, () -> Parquet.writer(path(), RoundTripTest_CoarseArrow.CODEC), "Column 'amount'", "scale");
        assertFails(
                Code.TYPE,
                () -> Parquet.writer(out, RoundTripTest_GapArrow.CODEC, DEFAULTS.forSpark()),
                "Column 'gaps[]'",
                "Spark");
        assertFails(
                Code.TYPE,
                () -> Parquet.write(out, ArrowStream.of(RawArrays.utf8("x").toData())),
                "record batches");
        assertThat(out.size()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aValueThatBreaksItsOwnSchemaIsRefused() {
        ArrowData text = ArrowData.batch(
                List.of("t"),
                RawArrays.binary("u", new byte[] {'a'}, new byte[] {-61}, new byte[] {-87})
                        .toData());
        assertFails(Code.VALUE, () -> Parquet.write(path(), ArrowStream.of(text)), "Column 't', row 1", "UTF-8");
    }

    @Test
    void aPathIsNoPatternAndItsOwnFolderNoColumn() throws IOException {
        Path partition = Files.createDirectory(folder.resolve("n=5"));
        List<Path> paths = Stream.of("ab", "a*", "a?", "a[b]", "_hidden")
                .map(partition::resolve)
                .toList();
        paths.forEach(path ->
                Parquet.write(path, Samples_NoteArrow.exportStream(List.of(new Samples.Note(path.toString())))));
        assertThat(Samples.read(Samples_NoteArrow.CODEC, paths.toArray(Path[]::new)))
                .extracting(note -> Path.of(note.text()))
                .isEqualTo(paths);
        assertThat(Parquet.scan(partition).field()).isEqualTo(Samples_NoteArrow.field());
    }

    @Test
    void bytesStreamsAndOtherFileSystemsServe() throws IOException {
        List<Samples.Fill> fills = Samples.fills(10);
        assertThat(Samples_FillArrow.importStream(
                        Parquet.read(Samples.toBytes(Samples_FillArrow.CODEC, fills, DEFAULTS))))
                .isEqualTo(fills);
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("data.zip"), Map.of("create", "true"))) {
            Parquet.write(zip.getPath("a"), Samples.counts(0, 50_000));
            try (RecordSink<Samples.Fill> out =
                    Parquet.folderWriter(zip.getPath("lake"), Samples_FillArrow.CODEC, DEFAULTS.partitionBy("id"))) {
                out.addAll(fills);
                out.finish();
            }
        }
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("data.zip"))) {
            assertThat(Samples.numbers(Parquet.read(zip.getPath("a")))).isEqualTo(Samples.range(0, 50_000));
            assertThat(Samples.read(Samples_FillArrow.CODEC, zip.getPath("lake")))
                    .isEqualTo(fills);
        }
    }

    @Test
    void whatIsNoParquetFileSaysWhatItIs() {
        assertThatThrownBy(() -> Parquet.read(folder.resolve("*.parquet")))
                .isInstanceOf(UncheckedIOException.class)
                .hasCauseInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> Parquet.write(folder, Samples.counts(0, 1))).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> Parquet.read()).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Parquet.write(path(), Samples.counts(0, 1), DEFAULTS.partitionBy("n")))
                .hasMessageContaining("folderWriter");
        assertFails(
                Code.LAYOUT,
                () -> Parquet.read(Files.writeString(path(), "symbol,price\nACME,12.5\n")),
                "data.parquet",
                "PAR1");
        assertFails(Code.LAYOUT, () -> Parquet.read(new byte[0]), "cut short");
        ArrowIpc.write(path(), Samples.counts(0, 1));
        assertFails(Code.LAYOUT, () -> Parquet.read(path()), "ArrowIpc.read");
    }

    @Test
    void aFileIsRewrittenFromItselfAndABatchOutlivesItsStream() {
        Parquet.write(path(), Samples.counts(0, 2));
        assertThat(Parquet.write(path(), Parquet.read(path(), path()))).isEqualTo(4);
        assertThat(Samples.numbers(Parquet.read(path()))).containsExactly(0L, 1L, 0L, 1L);
        ArrowData first;
        try (ArrowStream stream = Parquet.read(path())) {
            first = stream.next();
        }
        assertThat(Samples_CountArrow.importRows(first)).hasSize(4);
    }

    @Test
    void aFileThatShrinksWhileItIsReadIsAnError() throws IOException {
        Parquet.write(path(), Samples.counts(0, 100_000));
        ArrowStream stream = Parquet.read(path());
        Files.write(path(), new byte[100]);
        assertFails(Code.LAYOUT, stream::readAll, "cut short");
    }

    @Test
    void batchesWhoseDictionariesTogetherOutgrowTheirIndicesAreReadInParts() {
        List<ArrowData> batches = new ArrayList<>();
        for (int batch = 0; batch < 3; batch++) {
            String prefix = batch + "-";
            String[] words = IntStream.range(0, 100).mapToObj(i -> prefix + i).toArray(String[]::new);
            Number[] indices = IntStream.range(0, 100).boxed().toArray(Number[]::new);
            batches.add(ArrowData.batch(
                    List.of("text"),
                    RawArrays.numbers("c", indices)
                            .dictionary(RawArrays.utf8(words))
                            .toData()));
        }
        Parquet.write(path(), ArrowStream.of(batches.getFirst().field(), batches.iterator()));
        byte[] asDeclared = ArrowIpc.toBytes(Parquet.read(path()));
        assertThat(RoundTripTest_CodedArrow.importStream(ArrowIpc.read(asDeclared)))
                .hasSize(300)
                .doesNotHaveDuplicates()
                .endsWith(new Coded("2-99"));
    }

    @Test
    @Timeout(10)
    void aStreamOfEndlessNullsIsRefused() {
        ArrowData nulls = ArrowData.batch(
                List.of("n"), RawArrays.nulls(1_000_000_000_000_000L).toData());
        assertFails(Code.ALLOC, () -> Parquet.write(path(), ArrowStream.of(nulls)), "row groups");
        assertThat(folder).isEmptyDirectory();
    }

    /** pyarrow writes no variant, so this is the footer of a struct with that mark added. */
    @Test
    void aVariantReadsAsItsStruct() throws IOException {
        FileSchema schema = FileSchema.fromSchemaElements(List.of(
                SchemaElement.root("schema", 1),
                SchemaElement.group("v", RepetitionType.REQUIRED, 2, LogicalType.variant(1)),
                SchemaElement.primitive("metadata", PhysicalType.BYTE_ARRAY, RepetitionType.REQUIRED),
                SchemaElement.primitive("value", PhysicalType.BYTE_ARRAY, RepetitionType.REQUIRED)));
        try (ParquetFileWriter writer = ParquetFileWriter.create(OutputFile.of(path()), schema)) {
            writer.columnWriter()
                    .writeBatch(batch ->
                            batch.bytes(0, new byte[][] {{1, 0, 0}}).bytes(1, new byte[][] {{12, 42}}));
        }
        assertThat(Samples.read(RoundTripTest_HolderArrow.CODEC, path())
                        .getFirst()
                        .v()
                        .value())
                .containsExactly(12, 42);
    }

    record Variant(byte[] metadata, byte[] value) {}

    @ArrowRecord
    record Holder(Variant v) {}
}
