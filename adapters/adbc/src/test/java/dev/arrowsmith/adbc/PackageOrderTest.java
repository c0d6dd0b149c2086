package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackageOrderTest {
    private static final Path INTERNAL = Path.of("src/main/java/dev/arrowsmith/adbc/internal");
    private static final Pattern IMPORT =
            Pattern.compile("import (?:static )?dev\\.arrowsmith\\.adbc\\.(?:internal\\.)?(\\w+)");
    private static final List<Set<String>> LAYERS = List.of(
            Set.of("batch", "driver", "sql"),
            Set.of("session"),
            Set.of("ingest"),
            Set.of("duckdb", "postgres", "sqlite"));

    @Test
    void aPackageUsesOnlyThoseBelowIt() throws IOException {
        Set<String> below = new HashSet<>();
        for (Set<String> layer : LAYERS) {
            for (String name : layer) {
                assertThat(usedBy(name))
                        .as(name)
                        .filteredOn(used -> !used.equals(name))
                        .allMatch(below::contains);
            }
            below.addAll(layer);
        }
        assertThat(INTERNAL.toFile().list()).containsExactlyInAnyOrderElementsOf(below);
    }

    private static Set<String> usedBy(String name) throws IOException {
        Set<String> used = new HashSet<>();
        try (Stream<Path> files = Files.list(INTERNAL.resolve(name))) {
            for (Path file : files.toList()) {
                IMPORT.matcher(Files.readString(file)).results().forEach(found -> used.add(found.group(1)));
            }
        }
        return used;
    }
}
