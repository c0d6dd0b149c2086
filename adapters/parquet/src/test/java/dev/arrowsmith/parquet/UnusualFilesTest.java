package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Files that pyarrow makes on request, to stand for what is rare, huge or not readable. */
@Tag("peers")
class UnusualFilesTest {
    @TempDir
    static Path folder;

    @ArrowRecord
    record Moment(Instant t) {}

    @ArrowRecord
    record Local(LocalDateTime t) {}

    @ArrowRecord
    record Shape(byte[] geometry) {}

    @BeforeAll
    static void writeFiles() {
        PythonScript.run(folder, """
            import base64, json
            def times(name, values, unit, zone, metadata={}, **options):
                table = pa.table({'t': pa.array(values, pa.timestamp(unit, zone)), 'n': [1] * len(values)})
                with pq.ParquetWriter(name, table.schema, store_schema=False, **options) as out:
                    out.write_table(table)
                    out.add_key_value_metadata(metadata)
            times('nanos', [123_456_789], 'ns', None, use_deprecated_int96_timestamps=True)
            times('far', [0, 2**57], 'us', None, use_deprecated_int96_timestamps=True)
            june_25_1500 = -171_489 * 86_400_000_000
            for name, zone in (('utc', 'UTC'), ('paris', 'Europe/Paris')):
                legacy = {'org.apache.spark.version': '3.5.0', 'org.apache.spark.legacyDateTime': '', 'org.apache.spark.timeZone': zone}
                times(name, [0, june_25_1500], 'us', 'UTC', legacy)
            pq.write_table(pa.table({'t': pa.array([5000], pa.timestamp('ns', 'UTC'))}), 'coerced', coerce_timestamps='us')

            geo = {'version': '1.1.0', 'primary_column': 'geometry', 'columns': {'geometry': {'encoding': 'WKB', 'geometry_types': []}}}
            point = bytes.fromhex('00000000013ff00000000000004000000000000000')
            pq.write_table(pa.table({'geometry': [point]}, metadata={'geo': json.dumps(geo)}), 'geo')

            deep = pa.int8()
            for level in range(1, 71):
                deep = pa.list_(deep)
                if level in (26, 62, 70):
                    pq.write_table(pa.table({'deep': pa.nulls(1, deep)}), f'deep{level}', store_schema=False)

            shared = pa.DictionaryArray.from_arrays(pa.array([0] * 2048, pa.int32()), ['x' * (4 << 20)])
            pq.write_table(pa.table({'text': shared}), 'shared', compression='zstd', store_schema=False, dictionary_pagesize_limit=1 << 30)
            one_row = pa.ListArray.from_arrays([0, 2048], shared)
            pq.write_table(pa.table({'texts': one_row}), 'one-row', compression='zstd', store_schema=False, dictionary_pagesize_limit=1 << 30)

            pq.write_table(pa.table({'n': [1], 'text': ['x']}), 'brotli', compression={'n': 'snappy', 'text': 'brotli'})
            pq.write_table(pa.table({'text': pa.array([b'ok', b'\\xff']).view(pa.string())}), 'not-utf8')
            pq.write_table(pa.table({'text': [b'ok', b'\\xff']}), 'bytes')
            pq.write_table(pa.table({'n': [2**53 + 1]}), 'long')
            huge = pa.array([n.to_bytes(16, 'little', signed=True) for n in (1, 256, 258)], pa.binary(16))
            pq.write_table(pa.table({'n': pa.opaque(pa.binary(16), 'hugeint', 'DuckDB').wrap_array(huge)}), 'hugeint')
            pq.write_table(pa.table({'N': [0.0]}), 'double')

            import pyarrow.parquet.encryption as pe
            class Keys(pe.KmsClient):
                def wrap_key(self, key, name):
                    return base64.b64encode(key)
            for name, plain_footer in (('sealed', False), ('half-sealed', True)):
                config = pe.EncryptionConfiguration('f', column_keys={'c': ['text']}, plaintext_footer=plain_footer, double_wrapping=False)
                keys = pe.CryptoFactory(lambda _: Keys()).file_encryption_properties(pe.KmsConnectionConfig(), config)
                pq.write_table(pa.table({'n': [1], 'text': ['x']}), name, encryption_properties=keys)
            """);
    }

    private static ArrowStream read(String name) {
        return Parquet.read(folder.resolve(name));
    }

    @Test
    void otherWritersInt96KeepsItsNanosecondsOrIsRefusedWhereItIsRead() {
        assertThat(UnusualFilesTest_LocalArrow.importStream(read("nanos")))
                .containsExactly(new Local(LocalDateTime.of(1970, 1, 1, 0, 0, 0, 123_456_789)));
        assertFails(Code.VALUE, () -> read("far").readAll(), "Column 't', row 1", "INT96", "far");
        assertThat(Samples.numbers(read("far"))).containsExactly(1L, 1L);
    }

    @Test
    void aTimestampInTheLegacyCalendarIsRightOrRefused() {
        assertThat(UnusualFilesTest_MomentArrow.importStream(read("utc")))
                .containsExactly(new Moment(Instant.EPOCH), new Moment(Instant.parse("1500-06-15T00:00:00Z")));
        assertFails(Code.VALUE, () -> read("paris").readAll(), "Column 't', row 1", "legacy calendar");
    }

    @Test
    void theStoredUnitWins() {
        assertThat(UnusualFilesTest_MomentArrow.importStream(read("coerced")))
                .containsExactly(new Moment(Instant.ofEpochSecond(0, 5000)));
    }

    @Test
    void aGeometryKeepsItsBytes() {
        assertThat(UnusualFilesTest_ShapeArrow.importStream(read("geo"))
                        .toList()
                        .getFirst()
                        .geometry())
                .asHexString()
                .isEqualTo("00000000013FF00000000000004000000000000000");
    }

    @Test
    @Timeout(10)
    void deepListsReadAndWriteAtOnceUpToTheLimit() {
        for (String name : List.of("deep26", "deep62")) {
            Parquet.write(folder.resolve("copy"), read(name));
            try (ArrowData all = read("copy").readAll()) {
                all.validate();
                assertThat(all.length()).isOne();
            }
        }
        assertFails(Code.LAYOUT, () -> read("deep70"), "deeper than the limit");
    }

    @Test
    void batchesAreBoundedInBytes() {
        try (ArrowStream stream = read("shared");
                ArrowData first = stream.next()) {
            assertThat(first.length()).isBetween(1L, 8L);
            assertThat(ArrowMemory.liveBytes()).isLessThan(64 << 20);
        }
        assertFails(Code.ALLOC, () -> read("one-row").readAll(), "Column 'texts.element', row 0");
    }

    @Test
    void whatCannotBeReadIsRefusedByNameAndOnlyIfItIsRead() {
        assertThat(Samples.numbers(read("brotli"))).containsExactly(1L);
        assertFails(Code.TYPE, () -> read("brotli").readAll(), "Column 'text'", "BROTLI", "brotli4j");
        assertThat(Samples.numbers(read("half-sealed"))).containsExactly(1L);
        assertFails(Code.TYPE, () -> read("half-sealed").readAll(), "Column 'text'", "encrypted", "Decrypt it");
        assertFails(Code.TYPE, () -> read("sealed"), "encrypted", "Decrypt it");
    }

    @Test
    void bytesThatAreNotTextAreRefusedAsText() {
        assertFails(Code.VALUE, () -> read("not-utf8").readAll(), "Column 'text', row 1", "UTF-8");
        assertFails(
                Code.VALUE,
                () -> Samples_NoteArrow.importStream(read("bytes")).toList(),
                "Column 'text', row 1",
                "UTF-8");
    }

    @Test
    void anIntegerThatTheFilesOneTypeWouldRoundIsRefused() {
        Path[] both = {folder.resolve("double"), folder.resolve("long")};
        assertFails(Code.VALUE, () -> Parquet.read(both).readAll(), "Column 'n', row 0", "9007199254740993");
        assertThat(Samples.numbers(Parquet.read(both))).containsExactly(0L, (1L << 53) + 1);
    }

    @Test
    void boundsOfBytesSayNothingOfTheNumbersInThem() {
        assertThat(Samples.numbers(Parquet.scan(folder.resolve("hugeint")).where(Filter.eq("n", 1)).stream()))
                .containsExactly(1L);
    }
}
