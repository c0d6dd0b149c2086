package dev.arrowsmith.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and tables pass through us and through pyarrow, which must not be able to tell the difference. */
@Tag("peers")
class PyarrowAgreementTest {
    private static final int TABLES = Integer.getInteger("arrowsmith.parquet.tables", 150);

    @TempDir
    Path folder;

    private static void copyAsStream(Path parquet, Path stream) throws IOException {
        try (OutputStream out = Files.newOutputStream(stream)) {
            ArrowIpc.write(out, Parquet.read(parquet));
        }
    }

    @Test
    void randomTablesGoBothWays() throws IOException {
        PythonScript.run(folder, """
            for seed in range(%d):
                table = random_table(seed)
                write_stream(table, f'{seed}.given')
                write_randomly(table, f'{seed}.theirs', seed)
            """.formatted(TABLES));
        for (int seed = 0; seed < TABLES; seed++) {
            ParquetOptions options = ParquetOptions.defaults()
                    .compression(List.of(ParquetCompression.values()).get(seed % 5))
                    .rowGroupRows(seed % 3 == 0 ? 64 : 100_000);
            Path ours = folder.resolve(seed + ".ours");
            Parquet.write(ours, ArrowIpc.read(folder.resolve(seed + ".given")), options);
            copyAsStream(ours, folder.resolve(seed + ".ours.read"));
            copyAsStream(folder.resolve(seed + ".theirs"), folder.resolve(seed + ".theirs.read"));
        }
        PythonScript.run(folder, """
            def check(seed):
                theirs = read_parquet(f'{seed}.theirs')
                same_tables(theirs, read_stream(f'{seed}.theirs.read'))
                same_tables(theirs, read_parquet(f'{seed}.ours'))
                same_tables(theirs, read_stream(f'{seed}.ours.read'))
                same_values(read_stream(f'{seed}.given'), theirs)
            each(range(%d), check)
            """.formatted(TABLES));
    }

    /**
     * Two files are left to {@link OtherWritersTest}. pyarrow wraps the far years of {@code int96_from_spark} around, and
     * refuses the optional keys of {@code incorrect_map_schema}.
     */
    @Test
    void theFormatsOwnFilesReadAsInPyarrow() throws IOException {
        Path data = Samples.shared("parquet-testing");
        for (Path file : Samples.files(data)) {
            if (!file.getFileName().toString().matches("LICENSE.*|int96_from_spark.*|incorrect_map_schema.*")) {
                Files.copy(file, folder.resolve(file.getFileName()));
                copyAsStream(file, folder.resolve(file.getFileName() + ".read"));
            }
        }
        assertThat(PythonScript.run(folder, """
            import glob
            def check(name):
                ours = read_stream(name + '.read')
                # We mark INT96 as UTC, so that it imports as an Instant too.
                fields = [f.remove_metadata() if b'arrowsmith.zone' in (f.metadata or {}) else f for f in ours.schema]
                same_tables(read_parquet(name), pa.table(ours.columns, pa.schema(fields, ours.schema.metadata)))
            names = glob.glob('*.parquet')
            each(names, check)
            print(len(names))
            """)).asInt().isGreaterThanOrEqualTo(60);
    }

    @Test
    void layoutsThatPyarrowDoesNotWriteKeepTheirValues() throws IOException {
        String table = """
            words = pa.array(['x', None, 'x', 'yy'])
            given = pa.table({
                'runs': pa.RunEndEncodedArray.from_arrays([1, 4], pa.array([None, 7])),
                'views': pa.ListViewArray.from_arrays([2, 0, 0, 1], [2, 4, 0, 1], words),
                'coded': pa.DictionaryArray.from_arrays([1, None, 0, 1], pa.array([2.5, None])),
                'hidden': pa.ListArray.from_arrays([0, 1, 3, 3, 4], words, mask=pa.array([False, True, False, False])),
                'fixed': pa.array([[1, 2], None, [3, None], None], pa.list_(pa.int8(), 2))})
            """;
        PythonScript.run(folder, table + "write_stream(given, 'given')");
        Parquet.write(folder.resolve("ours"), ArrowIpc.read(folder.resolve("given")));
        copyAsStream(folder.resolve("ours"), folder.resolve("read"));
        PythonScript.run(folder, table + """
            ours = read_stream('read')
            ours.validate(full=True)
            assert ours.to_pylist() == given.to_pylist(), ours
            assert ours.schema.types[1::3] == given.schema.types[1::3], ours.schema
            theirs = pq.read_table('ours', columns=given.column_names[:4])
            assert theirs.to_pylist() == given.drop_columns('fixed').to_pylist(), theirs
            """);
    }

    @Test
    void polarsPandasAndDuckDbReadOurFilesAndFolders() {
        List<Samples.Fill> fills = Samples.fills(3000);
        for (ParquetCompression compression : ParquetCompression.values()) {
            Parquet.write(
                    folder.resolve(compression + ".parquet"),
                    Samples_FillArrow.exportStream(fills),
                    ParquetOptions.defaults().compression(compression));
        }
        try (RecordSink<Samples.Fill> out = Parquet.folderWriter(
                folder.resolve("lake"),
                Samples_FillArrow.CODEC,
                ParquetOptions.defaults().partitionBy("side"))) {
            out.addAll(fills);
            out.finish();
        }
        PythonScript.run(folder, """
            import duckdb, glob, pandas, polars
            db = duckdb.connect(config={'autoinstall_known_extensions': False, 'threads': 1})
            for name in glob.glob('*.parquet'):
                pq.write_table(polars.read_parquet(name).to_arrow(), 'polars-' + name)
                assert db.execute('SELECT sum(id), count(placed) FROM read_parquet(?)', [name]).fetchone() == (4498500, 2000)
            assert pandas.read_parquet('SNAPPY.parquet', columns=['waited']).waited[5] == pandas.Timedelta(-5, 'ns')
            pq.write_table(polars.read_parquet('lake').sort('id').to_arrow(), 'polars-lake')
            pq.write_table(pq.read_table('lake').sort_by('id'), 'pyarrow-lake')
            db.execute("COPY (FROM read_parquet('lake/*/*.parquet') ORDER BY id) TO 'duckdb-lake' (FORMAT parquet)")
            """);
        for (String name : List.of(
                "polars-NONE.parquet",
                "polars-SNAPPY.parquet",
                "polars-ZSTD.parquet",
                "polars-GZIP.parquet",
                "polars-LZ4.parquet",
                "polars-lake",
                "pyarrow-lake")) {
            assertThat(Samples.read(Samples_FillArrow.CODEC, folder.resolve(name)))
                    .as(name)
                    .isEqualTo(fills);
        }
        assertThat(Samples.read(PyarrowAgreementTest_TimelessArrow.CODEC, folder.resolve("duckdb-lake")))
                .isEqualTo(fills.stream()
                        .map(f -> new Timeless(f.id(), f.side(), f.price(), f.key(), f.notes(), f.fees()))
                        .toList());
    }

    record Leg(Samples.Side side) {}

    @ArrowRecord
    record Order(List<Samples.Side> sides, @Nullable Leg leg) {}

    @Test
    void pyarrowReadsNestedEnumsFromSeveralRowGroups() {
        List<Order> orders = Collections.nCopies(2, new Order(List.of(Samples.Side.SELL), null));
        Parquet.write(
                folder.resolve("a"),
                PyarrowAgreementTest_OrderArrow.exportStream(orders),
                ParquetOptions.defaults().rowGroupRows(1));
        assertThat(PythonScript.run(folder, "t = read_parquet('a'); t.validate(full=True); print(t.to_pydict())"))
                .isEqualTo("{'sides': [['SELL'], ['SELL']], 'leg': [None, None]}");
    }

    /** DuckDB cuts zoned nanoseconds as it reads, and takes a duration for a number. */
    record Timeless(
            long id,
            Samples.Side side,
            @ArrowColumn(scale = 2) BigDecimal price,
            UUID key,
            List<Samples.Note> notes,
            Map<String, Double> fees) {}
}
