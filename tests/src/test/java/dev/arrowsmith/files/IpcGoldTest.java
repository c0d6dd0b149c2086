package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files of many versions from Apache Arrow's own tests. */
@Tag("peers")
class IpcGoldTest {
    private static Path data() {
        String data = System.getProperty("arrowsmith.testdata", "");
        assumeTrue(!data.isEmpty(), "Set arrowsmith.testdata to the folder that holds arrow-ipc and arrow-gold");
        return Path.of(data);
    }

    static List<String> all() throws IOException {
        try (Stream<Path> files = Files.walk(data())) {
            return files.map(file -> data().relativize(file).toString())
                    .filter(name -> name.matches("arrow-(ipc|gold)/.*\\.(stream|arrow_file|arrow)"))
                    .sorted()
                    .toList();
        }
    }

    static List<String> readable() throws IOException {
        return all().stream()
                .filter(name -> !name.contains("bigendian") && !name.contains("_v6"))
                .toList();
    }

    @Test
    void noFileIsMissed() throws IOException {
        assertThat(all()).hasSize(150);
        assertThat(readable()).hasSize(139);
    }

    /** The JSON files are read without pyarrow. The few files that have none are compared with pyarrow's reading. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("readable")
    void givesItsExpectedValues(String name) {
        Path file = data().resolve(name);
        Path json = data().resolve(name.replace("arrow-ipc/arrow-testing/cpp-21.0.0", "arrow-gold")
                .replaceAll("\\.\\w+$", ".json.gz"));
        try (Python python = Peers.python(file)) {
            python.put("json_path", json.toString());
            python.run("schema, batches = read(path)");
            python.run("expected = " + (Files.exists(json) ? "json_rows(json_path)" : "all_rows(batches)"));
            python.run("first = None");
            for (Way way : Way.values()) {
                python.put("reader", way.read(file));
                python.run("""
                        found = list(reader)
                        assert reader.schema.equals(schema, check_metadata=True), (reader.schema, schema)
                        for batch in found:
                            batch.validate()
                        if found != first:
                            same(all_rows(found), expected)
                            first = found
                        """);
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("readable")
    void isEqualInPyarrowOnceWrittenAgain(String name, @TempDir Path folder) throws IOException {
        Path file = data().resolve(name);
        Path copy = folder.resolve("copy");
        try (Python python = Peers.python(file)) {
            python.put("copy", copy.toString());
            python.run("schema, batches = read(path)\nexpected = all_rows(batches)");
            for (Form form : List.of(Form.FILE, Form.STREAM)) {
                form.write(copy, ArrowIpc.read(file), Compression.NONE);
                python.run("""
                        found_schema, found = read(copy)
                        assert found_schema.equals(schema, check_metadata=True), (found_schema, schema)
                        same(all_rows(found), expected)
                        """);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void bigEndianFilesAndVersionSixAreRefusedByName(Way way) throws IOException {
        for (String name : all()) {
            if (name.contains("bigendian")) {
                assertFails(Code.ENDIAN, () -> way.read(data().resolve(name)), "big-endian");
            } else if (name.contains("_v6")) {
                assertFails(Code.LAYOUT, () -> way.read(data().resolve(name)), "metadata version 6");
            }
        }
    }
}
