package dev.arrowsmith.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** A package uses only those below it, so they can form no cycle. */
class IpcLayersTest {
    private static final String PACKAGE = "dev\\.arrowsmith\\.(ipc\\S*)";
    private static final Pattern USE = Pattern.compile(PACKAGE + " +-> +" + PACKAGE);

    /** Readers and writers share a layer, and so may not use each other. */
    private static final Map<String, Integer> LAYERS = Map.of(
            "ipc.internal.compress", 0,
            "ipc.internal.format", 1,
            "ipc.internal.read", 2,
            "ipc.internal.write", 2,
            "ipc", 3);

    @Test
    void everyUseOfAnotherPackagePointsDown() throws URISyntaxException {
        Path classes =
                Path.of(ArrowIpc.class.getResource("ArrowIpc.class").toURI()).getParent();
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        int status =
                ToolProvider.findFirst("jdeps").orElseThrow().run(out, out, "-verbose:package", classes.toString());

        assertThat(status).as("%s", report).isZero();
        assertThat(USE.matcher(report.toString()).results())
                .isNotEmpty()
                .allSatisfy(use ->
                        assertThat(LAYERS.get(use.group(1))).as(use.group()).isGreaterThan(LAYERS.get(use.group(2))));
    }
}
