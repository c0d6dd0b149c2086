package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.RecordSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    private static final ParquetOptions DEFAULTS = ParquetOptions.defaults();

    @TempDir
    Path folder;

    @ArrowRecord
    record Sale(long n, @Nullable String region) {}

    @ArrowRecord
    record Keyed(
            long n,
            LocalDate day,
            boolean paid,
            Samples.Side side,
            int shard,
            @ArrowColumn(name = "_key") UUID key) {}

    record Older(int n, @ArrowColumn(name = "surname") String name, Samples.Note note) {}

    record Detail(
            @Nullable String text,
            @ArrowColumn(optional = true) @Nullable List<String> tags) {}

    record Newer(
            long n,
            @ArrowColumn(aliases = "surname") String name,
            Detail note,
            @ArrowColumn(ifMissing = "3") int visits) {}

    private <T> void add(Path to, ArrowCodec<T> codec, List<T> rows, ParquetOptions options) {
        try (RecordSink<T> out = Parquet.folderWriter(to, codec, options)) {
            out.addAll(rows);
            assertThat(out.finish()).isEqualTo(rows.size());
        }
    }

    @Test
    void partitionsThatTheDiskCannotTellApartAreRefused() throws IOException {
        ArrowCodec<Sale> codec = FolderTest_SaleArrow.CODEC;
        ParquetOptions byRegion = DEFAULTS.partitionBy("region");
        try (FileSystem mac = Jimfs.newFileSystem(Configuration.osX())) {
            Path sales = mac.getPath("/Sales");
            add(sales, codec, List.of(new Sale(1, "EU")), byRegion);
            add(mac.getPath("/sales"), codec, List.of(new Sale(2, "EU")), byRegion);

            assertFails(
                    Code.VALUE,
                    () -> add(sales, codec, List.of(new Sale(3, "eu")), byRegion),
                    "region=eu",
                    "region=EU");
            assertThat(codec.importStream(Parquet.read(sales))).containsExactly(new Sale(1, "EU"), new Sale(2, "EU"));
        }
    }

    @Test
    void anyTextStaysOneNameInsideTheFolder() {
        List<String> regions = Arrays.asList(
                "EU/West",
                "..",
                "../../x",
                "100%",
                "%2F",
                "",
                null,
                "__HIVE_DEFAULT_PARTITION__",
                "a=b",
                "a b+c",
                "\0\n\\",
                "$1",
                "null");
        List<Sale> sales = IntStream.range(0, regions.size())
                .mapToObj(i -> new Sale(i, regions.get(i)))
                .toList();
        Path lake = folder.resolve("lake");
        add(lake, FolderTest_SaleArrow.CODEC, sales, DEFAULTS.partitionBy("region"));
        assertThat(Samples.files(folder))
                .hasSameSizeAs(sales)
                .allMatch(file -> file.getParent().getParent().equals(lake));
        assertThat(lake.toFile().list())
                .contains("region=EU%2FWest", "region=__HIVE_DEFAULT_PARTITION__", "region=100%25");
        assertThat(Samples.read(FolderTest_SaleArrow.CODEC, lake)).containsExactlyInAnyOrderElementsOf(sales);
        assertThat(Samples.readAsOne(FolderTest_SaleArrow.CODEC, lake)).containsExactlyInAnyOrderElementsOf(sales);
        assertThat(Samples.numbers(Parquet.scan(lake).where(Filter.isNull("region")).stream()))
                .containsExactly(6L);
    }

    @Test
    void partitionsComeBackInTheirTypesAndFilterByValue() {
        List<Keyed> rows = IntStream.range(0, 12)
                .mapToObj(i -> new Keyed(
                        i,
                        LocalDate.of(2026, 1, 1 + i % 3),
                        i % 2 == 0,
                        i < 6 ? Samples.Side.BUY : Samples.Side.SELL,
                        i - 1,
                        new UUID(0, i)))
                .toList();
        add(folder, FolderTest_KeyedArrow.CODEC, rows, DEFAULTS.partitionBy("day", "paid", "side", "shard", "_key"));
        assertThat(Samples.read(FolderTest_KeyedArrow.CODEC, folder)).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(Parquet.scan(folder).field().children())
                .extracting(ArrowField::format)
                .containsExactly("l", "u", "u", "u", "u", "u");
        Filter filter = Filter.ge("day", LocalDate.of(2026, 1, 2))
                .and(Filter.gt("shard", 8))
                .and(Filter.eq("paid", true))
                .and(Filter.eq("side", Samples.Side.SELL));
        assertThat(Samples.numbers(Parquet.scan(folder).where(filter).stream())).containsExactly(10L);
        assertThat(Parquet.scan(folder).where(Filter.eq("_key", new UUID(0, 3))).rowCount())
                .isOne();
        assertFails(
                Code.VALUE,
                Parquet.scan(folder).where(Filter.gt("side", 1))::rowCount,
                "Column 'side', row 0",
                "\"BUY\"");
    }

    @Test
    void aColumnInTheFileWinsOverItsFolder() throws IOException {
        Parquet.write(Files.createDirectory(folder.resolve("n=5")).resolve("a"), Samples.counts(1, 2));
        assertThat(Samples.numbers(Parquet.scan(folder).where(Filter.eq("n", 1)).stream()))
                .containsExactly(1L);
    }

    @Test
    void eachFileIsBoundByItself() {
        add(folder, FolderTest_OlderArrow.CODEC, List.of(new Older(1, "Ada", new Samples.Note("a"))), DEFAULTS);
        Newer second = new Newer(2, "Bo", new Detail("b", List.of("t")), 9);
        add(folder, FolderTest_NewerArrow.CODEC, List.of(second), DEFAULTS);
        assertThat(Samples.read(FolderTest_NewerArrow.CODEC, folder))
                .containsExactly(new Newer(1, "Ada", new Detail("a", null), 3), second);
        assertThat(Parquet.scan(folder).field().children())
                .extracting(ArrowField::name)
                .containsExactly("n", "surname", "note", "name", "visits");
        assertThat(Parquet.scan(folder).select("visits", "n").field().children())
                .extracting(ArrowField::name)
                .containsExactly("visits", "n");
        try (ArrowData all = Parquet.read(folder).readAll()) {
            all.validate();
            assertThat(Samples_NoteArrow.importRows(all.child("note")))
                    .extracting(Samples.Note::text)
                    .containsExactly("a", "b");
        }
        assertThat(Samples.numbers(Parquet.scan(folder).where(Filter.isNull("visits")).stream()))
                .containsExactly(1L);
        assertFails(
                Code.TYPE,
                () -> Samples.read(FolderTest_OlderArrow.CODEC, folder),
                "Column 'surname'",
                "missing",
                Samples.files(folder).getLast().toString());
        assertFails(Code.TYPE, Parquet.scan(folder).where(Filter.isNull("vists"))::stream, "Column 'vists'", "missing");
    }

    @Test
    void aFlushShowsFilesAndAnAbortKeepsThem() {
        try (RecordSink<Sale> out = Parquet.folderWriter(
                folder,
                FolderTest_SaleArrow.CODEC,
                DEFAULTS.partitionBy("region").rowGroupRows(10))) {
            out.add(new Sale(1, "a"));
            assertThat(Samples.numbers(Parquet.read(folder))).isEmpty();
            out.flush();
            out.addAll(Collections.nCopies(10_000, new Sale(2, "b")));
            assertThat(Samples.numbers(Parquet.read(folder))).containsExactly(1L);
            out.abort();
        }
        assertThat(Samples.files(folder)).hasSize(1);
    }

    @Test
    void filesEndAtTheirSizeAndKeepTheOrderOfRows() {
        List<Samples.Count> rows =
                Samples.range(0, 100_000).stream().map(Samples.Count::new).toList();
        add(
                folder,
                Samples_CountArrow.CODEC,
                rows,
                DEFAULTS.compression(ParquetCompression.NONE).maxFileBytes(100_000));
        assertThat(Samples.files(folder))
                .hasSizeBetween(8, 14)
                .allMatch(file -> file.toFile().length() < 103_000);
        assertThat(Samples.read(Samples_CountArrow.CODEC, folder)).isEqualTo(rows);
    }

    @Test
    void whatCannotNameAFolderIsRefused() {
        assertFails(
                Code.TYPE,
                () -> Parquet.folderWriter(folder, Samples_FillArrow.CODEC, DEFAULTS.partitionBy("placed")),
                "Column 'placed'",
                "dates");
        assertFails(
                Code.TYPE,
                () -> Parquet.folderWriter(folder, Samples_FillArrow.CODEC, DEFAULTS.partitionBy("sid")),
                "Column 'sid'",
                "missing");
        assertFails(
                Code.TYPE,
                () -> Parquet.folderWriter(folder, Samples_CountArrow.CODEC, DEFAULTS.partitionBy("n")),
                "no column to store");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRowWhoseFolderWouldHaveTooLongANameIsDroppedAndTheSinkGoesOn() {
        Sale first = new Sale(1, "EU");
        Sale longest = new Sale(2, "x".repeat(255 - "region=".length()));
        try (RecordSink<Sale> out =
                Parquet.folderWriter(folder, FolderTest_SaleArrow.CODEC, DEFAULTS.partitionBy("region"))) {
            out.add(first);
            for (String region : List.of(longest.region() + "x", "/".repeat(83))) {
                assertFails(Code.VALUE, () -> out.add(new Sale(0, region)), "Column 'region', row 1", "255 bytes");
            }
            out.add(longest);
            assertThat(out.finish()).isEqualTo(2);
        }
        assertThat(Samples.read(FolderTest_SaleArrow.CODEC, folder)).containsExactly(first, longest);
    }

    @Test
    void aLinkThatLeadsBackIsAnError() throws IOException {
        Files.createSymbolicLink(folder.resolve("again"), folder);
        assertThatThrownBy(() -> Parquet.read(folder))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("leads back");
    }
}
