package dev.arrowsmith.benchmarks;

import dev.arrowsmith.StringColumn;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Finds the stable order of three million short strings on one thread, as pyarrow does for the same data. */
public class StringSort extends Measured {
    private static final int ROWS = 3_000_000;

    /** The strings. */
    @State(Scope.Thread)
    public static class Input {
        final StringColumn words = StringColumn.of(Words.random(ROWS));
    }

    /** pyarrow, with the same input. */
    @State(Scope.Thread)
    public static class Python {
        private PythonPeer peer;

        @Setup
        public void start(Input input) throws IOException {
            peer = new PythonPeer("select.py", "SORT " + ROWS);
            for (int i = 0; i < ROWS; i++) {
                peer.addRow(input.words.get(i), 0, false);
            }
            if (input.words.sortIndices()[ROWS / 2] != peer.run()) {
                throw new IllegalStateException("pyarrow finds another median");
            }
        }

        @TearDown
        public void stop() throws IOException, InterruptedException {
            peer.stop();
        }
    }

    @Benchmark
    public long[] arrowsmith(Input input) {
        return input.words.sortIndices();
    }

    @Benchmark
    public long pyarrow(Python python) throws IOException {
        return python.peer.run();
    }
}
