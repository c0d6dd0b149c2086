package dev.arrowsmith.arrowjava;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Apache Arrow's integration files go to the runtime and back, and are compared with a direct read. */
class GoldFilesTest extends WithAllocator {
    private static final Pattern BEYOND_ARROW_JAVA = Pattern.compile("decimal32|decimal64|duplicate_fieldnames");

    @BeforeAll
    static void needsTheFiles() {
        assumeTrue(System.getProperty("arrowsmith.testdata") != null, "Set arrowsmith.testdata to run these tests");
    }

    /** Returns the files that Arrow Java itself can read. */
    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("arrowsmith.testdata"), "arrow-gold"))) {
            return files.filter(file -> file.toString().endsWith(".stream"))
                    .filter(file -> !BEYOND_ARROW_JAVA
                            .matcher(file.getFileName().toString())
                            .find())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void wholeBatchesKeepTheirValues(Path file) throws IOException {
        try (ArrowReader expected = open(file);
                ArrowReader actual = ArrowJava.toReader(allocator, ArrowJava.take(allocator, open(file)))) {
            while (expected.loadNextBatch()) {
                assertThat(actual.loadNextBatch()).isTrue();
                assertThat(rows(actual.getVectorSchemaRoot(), actual))
                        .isEqualTo(rows(expected.getVectorSchemaRoot(), expected));
            }
            assertThat(actual.loadNextBatch()).isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void slicesKeepTheirValues(Path file) throws IOException {
        try (ArrowReader expected = open(file);
                ArrowStream stream = ArrowJava.take(allocator, open(file))) {
            while (expected.loadNextBatch()) {
                List<List<Object>> rows = rows(expected.getVectorSchemaRoot(), expected);
                try (ArrowData batch = stream.next()) {
                    batch.validate();
                    assertSlice(batch, 0, rows.size() / 2, rows);
                    assertSlice(batch, rows.size() / 3, rows.size(), rows);
                }
            }
            assertThat(stream.next()).isNull();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void aRootThatIsTakenKeepsItsValues(Path file) throws IOException {
        try (ArrowReader reader = open(file)) {
            while (reader.loadNextBatch()) {
                List<List<Object>> rows = rows(reader.getVectorSchemaRoot(), reader);
                try (ArrowData batch = ArrowJava.take(allocator, reader.getVectorSchemaRoot(), reader)) {
                    assertSlice(batch, 0, rows.size(), rows);
                }
            }
        }
    }

    private void assertSlice(ArrowData batch, int from, int to, List<List<Object>> rows) {
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                VectorSchemaRoot root = ArrowJava.toRoot(allocator, batch.slice(from, to - from), dictionaries)) {
            assertThat(rows(root, dictionaries)).isEqualTo(rows.subList(from, to));
        }
    }

    private ArrowReader open(Path file) throws IOException {
        return new ArrowStreamReader(Files.newInputStream(file), allocator);
    }

    private static List<List<Object>> rows(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        return IntStream.range(0, root.getRowCount())
                .mapToObj(row -> root.getFieldVectors().stream()
                        .map(vector -> Cells.read(vector, row, dictionaries))
                        .toList())
                .toList();
    }
}
