package dev.arrowsmith.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.peers.Python;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Opens a Python that has the helpers for IPC. */
final class Peers {
    private static final List<String> SCRIPTS = List.of(
            "imports/layouts/logical.py", "imports/layouts/arbitrary.py", "imports/layouts/gold.py", "files/ipc.py");

    private Peers() {}

    /** Returns a Python whose variable {@code path} is the given one. */
    static Python python(Path path) {
        Python python = new Python();
        for (String script : SCRIPTS) {
            try (InputStream source = Peers.class.getResourceAsStream("/dev/arrowsmith/" + script)) {
                python.run(new String(source.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        python.put("path", path.toString());
        return python;
    }

    /** Returns the Python variables {@code schema} and {@code batches} as a stream. */
    static ArrowStream batches(Python python) {
        return python.stream("pa.RecordBatchReader.from_batches(schema, batches)");
    }
}
