package dev.arrowsmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Runs a script in a Python from the prefix that the property {@code arrowsmith.peers} names. */
final class PythonPeer {
    private final Process process;
    private final BufferedWriter requests;
    private final BufferedReader replies;

    /** Takes the name of the script, and its first line of input. */
    PythonPeer(String resource, String task) throws IOException {
        String prefix = System.getProperty("arrowsmith.peers", "");
        if (prefix.isEmpty()) {
            throw new IllegalStateException("Set arrowsmith.peers to a conda prefix with pyarrow");
        }
        try (InputStream script = PythonPeer.class.getResourceAsStream(resource)) {
            String source = new String(requireNonNull(script).readAllBytes(), UTF_8);
            process = new ProcessBuilder(Path.of(prefix, "bin", "python").toString(), "-c", source)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        }
        requests = process.outputWriter(UTF_8);
        replies = process.inputReader(UTF_8);
        requests.write(task + "\n");
    }

    void addRow(String word, long index, boolean keep) throws IOException {
        requests.write(word + " " + index + " " + keep + "\n");
    }

    /** Runs the operation once, and returns a number that depends on its result. */
    long run() throws IOException {
        requests.write("\n");
        requests.flush();
        return Long.parseLong(requireNonNull(replies.readLine(), "Python has ended"));
    }

    void stop() throws IOException, InterruptedException {
        requests.close();
        process.waitFor();
    }
}
