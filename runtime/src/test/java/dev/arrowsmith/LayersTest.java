package dev.arrowsmith;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** An internal package uses only those below it, so they can form no cycle. */
class LayersTest {
    /** From the bottom up. Packages that share a layer may not use each other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("error"),
            List.of("memory"),
            List.of("schema"),
            List.of("abi", "source"),
            List.of("node"),
            List.of("write", "read"),
            List.of("mapping"),
            List.of("data"),
            List.of("stream"),
            List.of("view"),
            List.of("text"),
            List.of("record"),
            List.of("sink"));

    private static final String INTERNAL = "dev\\.arrowsmith\\.internal\\.(\\S+)";
    private static final Pattern DEPENDENCY = Pattern.compile(INTERNAL + " +-> +" + INTERNAL);

    /** Two classes, each named from {@code internal} on. */
    private record Use(String user, String used) {
        boolean pointsDown() {
            return packageOf(user).equals(packageOf(used)) || layerOf(user) > layerOf(used);
        }
    }

    @Test
    void everyUseOfAnotherPackagePointsDown() throws URISyntaxException {
        List<Use> uses = usesInTheRuntime();

        assertThat(uses).contains(new Use("node.ArrayNode", "schema.Field"));
        assertThat(uses).filteredOn(use -> !use.pointsDown()).isEmpty();
    }

    @Test
    void aUseThatPointsUpOrSidewaysIsAFault() {
        assertThat(new Use("schema.Field", "node.ArrayNode").pointsDown()).isFalse();
        assertThat(new Use("read.Cells", "write.Slot").pointsDown()).isFalse();
    }

    /** Reads the class files, which also show a use that needs no import. */
    private static List<Use> usesInTheRuntime() throws URISyntaxException {
        Path classes =
                Path.of(ArrowData.class.getResource("ArrowData.class").toURI()).resolveSibling("internal");
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        int status = ToolProvider.findFirst("jdeps").orElseThrow().run(out, out, "-verbose:class", classes.toString());
        assertThat(status).as("%s", report).isZero();
        return DEPENDENCY
                .matcher(report.toString())
                .results()
                .map(match -> new Use(match.group(1), match.group(2)))
                .toList();
    }

    private static String packageOf(String type) {
        return type.substring(0, type.lastIndexOf('.'));
    }

    private static int layerOf(String type) {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            if (LAYERS.get(layer).contains(packageOf(type))) {
                return layer;
            }
        }
        throw new AssertionError("Give the package of " + type + " a layer, here and in docs/architecture.md");
    }
}
