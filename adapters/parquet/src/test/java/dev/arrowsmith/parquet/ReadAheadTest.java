package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Chunks that are large enough for the common pool to decode pages ahead, within a row group and across groups. */
@Timeout(60)
class ReadAheadTest {
    private static final int GROUP_ROWS = 100_000;

    @ArrowRecord
    record Line(long id, String text) {}

    private final List<Line> lines = LongStream.range(0, 4 * GROUP_ROWS)
            .mapToObj(id -> new Line(id, "<" + id + ">"))
            .toList();
    private final byte[] file = Samples.toBytes(
            ReadAheadTest_LineArrow.CODEC,
            lines,
            ParquetOptions.defaults().compression(ParquetCompression.NONE).rowGroupRows(GROUP_ROWS));

    @Test
    void skippedGroupsLeaveTheOthersInOrder(@TempDir Path folder) throws IOException {
        Filter ends = Filter.lt("id", GROUP_ROWS).or(Filter.ge("id", 3 * GROUP_ROWS));
        List<Line> read = Parquet.scan(Files.write(folder.resolve("lines.parquet"), file))
                .where(ends)
                .records(ReadAheadTest_LineArrow.CODEC)
                .toList();

        List<Line> expected = new ArrayList<>(lines);
        expected.subList(GROUP_ROWS, 3 * GROUP_ROWS).clear();
        assertThat(read.equals(expected)).isTrue();
    }

    @Test
    void aBusyPoolDelaysNobody() {
        int threads = ForkJoinPool.getCommonPoolParallelism();
        Semaphore done = new Semaphore(0);
        try {
            for (int i = 0; i < threads; i++) {
                ForkJoinPool.commonPool().execute(done::acquireUninterruptibly);
            }
            List<Line> read =
                    ReadAheadTest_LineArrow.importStream(Parquet.read(file)).toList();
            assertThat(read.equals(lines)).isTrue();
        } finally {
            done.release(threads);
        }
    }

    @Test
    void aPageThatFailsAheadOfTheReaderCostsNoEarlierGroup() {
        file[new String(file, ISO_8859_1).indexOf("<" + (2 * GROUP_ROWS + 5) + ">")]++;
        List<Line> read = new ArrayList<>();

        assertFails(
                Code.LAYOUT,
                () -> ReadAheadTest_LineArrow.importStream(Parquet.read(file)).forEach(read::add),
                "Column 'text'");
        assertThat(read.equals(lines.subList(0, 2 * GROUP_ROWS))).isTrue();
    }

    @Test
    @Tag("peers")
    void neitherHugePagesNorTinyOnesPileUp(@TempDir Path folder) throws IOException {
        PythonScript.run(folder, """
            texts = pa.array([f"{i:010000}" for i in range(3072)])
            pq.write_table(pa.table({f"c{i}": texts for i in range(8)}), "huge", row_group_size=1024)
            pq.write_table(pa.table({"n": range(500_000)}), "tiny", use_dictionary=False, data_page_size=1,
                           write_batch_size=1, compression="none", write_statistics=False)
            """);

        assertThat(heldWhileReading(folder.resolve("huge"))).isLessThan(140);
        assertThat(heldWhileReading(folder.resolve("tiny"))).isLessThan(20);
    }

    private static int heldWhileReading(Path path) throws IOException {
        return Integer.parseInt(ChildProgram.output(ChildProgram.start("", "1g", SlowReader.class, path)));
    }

    /** Lets the pool get as far ahead as it will, and prints the most MiB of heap that stayed live. */
    static final class SlowReader {
        private SlowReader() {}

        public static void main(String[] arguments) {
            long most = 0;
            try (ArrowStream batches = Parquet.read(Path.of(arguments[0]))) {
                for (int i = 0; i < 4; i++) {
                    batches.next().close();
                    ForkJoinPool.commonPool().awaitQuiescence(30, TimeUnit.SECONDS);
                    System.gc();
                    most = Math.max(
                            most,
                            Runtime.getRuntime().totalMemory()
                                    - Runtime.getRuntime().freeMemory());
                }
            }
            System.out.println(most >> 20);
        }
    }
}
