package dev.arrowsmith.imports.layouts;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Apache Arrow's integration files. */
class GoldFilesTest extends LayoutContract {
    private static final String DUPLICATES = "generated_duplicate_fieldnames";

    private static Path folder() {
        String data = System.getProperty("arrowsmith.testdata", "");
        assumeTrue(!data.isEmpty(), "Set arrowsmith.testdata to the folder that holds arrow-gold");
        return Path.of(data, "arrow-gold");
    }

    @Override
    List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(".stream") && !file.startsWith(DUPLICATES))
                    .map(file -> file.replace(".stream", ""))
                    .sorted()
                    .toList();
        }
    }

    @Override
    Sample sample(String name) throws IOException {
        return new Sample(
                "gold.py",
                "read_stream(argument + '.stream')",
                folder().resolve(name).toString());
    }

    @Test
    void noFileIsMissed() throws IOException {
        assertThat(names()).hasSize(31);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("names")
    void javaSeesTheValuesOfTheJsonFile(String name) throws Exception {
        try (Sample sample = sample(name)) {
            List<Object> rows =
                    recordOf(name).codec().importStream(sample.stream()).toList();
            sample.assertValues(sample.field, rows, "json_rows(argument + '.json.gz')");
        }
    }

    @Test
    void duplicateNamesAreRefused() throws IOException {
        try (Sample sample = sample(DUPLICATES);
                ArrowData batch = sample.python.data("batches[0]")) {
            assertFails(Code.TYPE, () -> sample.field.toRecordSource("Row"), "two columns named \"ints\"");
            assertFails(Code.TYPE, () -> batch.child("ints"), "ambiguous");
        }
    }
}
