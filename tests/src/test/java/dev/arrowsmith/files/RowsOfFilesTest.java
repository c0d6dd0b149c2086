package dev.arrowsmith.files;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.peers.Python;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Any file goes to {@link ArrowRow}s and back, and is the same for pyarrow. */
@Tag("peers")
class RowsOfFilesTest {
    private static Path data() {
        String data = System.getProperty("arrowsmith.testdata", "");
        assumeTrue(!data.isEmpty(), "Set arrowsmith.testdata to the folder that holds arrow-gold and ipc-writers");
        return Path.of(data);
    }

    static List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(data())) {
            return files.filter(Files::isRegularFile)
                    .map(file -> data().relativize(file).toString())
                    .filter(name -> name.matches("(arrow-gold|ipc-writers)/.*")
                            && !name.matches(".*(\\.gz|\\.md|\\.txt|LICENSE)"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void aFileOfAnotherWriter(String name) {
        Path file = data().resolve(name);
        try (Python python = Peers.python(file)) {
            python.run("schema, batches = read(path)");
            assertSameOnceRows(python, ArrowIpc.read(file));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
    void randomBatchesOfPyarrow(int seed) {
        try (Python python = Peers.python(Path.of(""))) {
            python.run("schema, batches = arbitrary_batches(" + seed + ")");
            assertSameOnceRows(python, Peers.batches(python));
        }
    }

    @Test
    void anOrderedDictionaryKeepsItsOrder() {
        try (Python python = Peers.python(Path.of(""))) {
            python.run("""
                grades = pa.DictionaryArray.from_arrays([2, 0, None], ['low', 'middle', 'high'], ordered=True)
                batch = pa.record_batch({'grade': grades, 'grades': pa.ListArray.from_arrays([0, 0, 1, 2], grades)})
                schema, batches = batch.schema, [batch, batch]
                """);
            assertSameOnceRows(python, Peers.batches(python));
            python.run("assert found[0].slice(3).equals(batch)");
        }
    }

    private static void assertSameOnceRows(Python python, ArrowStream stream) {
        ArrowCodec<ArrowRow> codec = ArrowRow.codec(stream.field());
        python.put("reader", codec.exportStream(ArrowRow.stream(stream).toList()));
        python.run("""
            found = list(reader)
            assert reader.schema.equals(schema, check_metadata=True), (reader.schema, schema)
            for each in found:
                each.validate(full=True)
            same(all_rows(found), all_rows(batches))
            """);
    }
}
