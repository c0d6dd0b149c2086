package dev.arrowsmith.benchmarks;

import dev.arrowsmith.StringColumn;
import java.io.IOException;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Picks from four million short strings: random rows, a random order, and a random half. pyarrow does the same to the
 * same data on one thread, in a process that answers each request through a pipe.
 */
public class StringSelect extends Measured {
    private static final int ROWS = 4_000_000;
    private static final String ONE_THREAD = "-Darrowsmith.threads=1";
    private static final String TWO_THREADS = "-Darrowsmith.threads=2";

    /** The three operations. */
    public enum Operation {
        GATHER,
        REINDEX,
        RETAIN
    }

    /** The strings, and the rows to pick. */
    @State(Scope.Thread)
    public static class Input {
        @Param
        public Operation operation;

        final StringColumn words = StringColumn.of(Words.random(ROWS));
        final long[] indices = new long[ROWS];
        final boolean[] mask = new boolean[ROWS];

        @Setup
        public void pick() {
            SplittableRandom random = new SplittableRandom(2);
            for (int i = 0; i < ROWS; i++) {
                mask[i] = random.nextBoolean();
                if (operation == Operation.REINDEX) {
                    int other = random.nextInt(i + 1);
                    indices[i] = indices[other];
                    indices[other] = i;
                } else {
                    indices[i] = random.nextInt(ROWS);
                }
            }
        }
    }

    /** The operations work in place, so each call gets the strings afresh. */
    @State(Scope.Thread)
    public static class Ours {
        final StringColumn column = StringColumn.create();

        @Setup(Level.Invocation)
        public void refill(Input input) {
            input.words.sliceInto(0, ROWS, column);
        }

        long run(Input input) {
            switch (input.operation) {
                case GATHER -> column.gather(input.indices);
                case REINDEX -> column.reindex(input.indices);
                case RETAIN -> column.retain(input.mask);
            }
            return column.byteSize();
        }
    }

    /** pyarrow, with the same input. */
    @State(Scope.Thread)
    public static class Python {
        private PythonPeer peer;

        @Setup
        public void start(Input input) throws IOException {
            peer = new PythonPeer("select.py", input.operation + " " + ROWS);
            for (int i = 0; i < ROWS; i++) {
                peer.addRow(input.words.get(i), input.indices[i], input.mask[i]);
            }
            Ours ours = new Ours();
            try (StringColumn column = ours.column) {
                column.appendColumn(input.words);
                if (ours.run(input) != peer.run()) {
                    throw new IllegalStateException("pyarrow's result has another size");
                }
            }
        }

        @TearDown
        public void stop() throws IOException, InterruptedException {
            peer.stop();
        }
    }

    @Benchmark
    @Fork(jvmArgsAppend = ONE_THREAD)
    public long arrowsmith(Input input, Ours ours) {
        return ours.run(input);
    }

    @Benchmark
    @Fork(jvmArgsAppend = TWO_THREADS)
    public long twoThreads(Input input, Ours ours) {
        return ours.run(input);
    }

    @Benchmark
    public long pyarrow(Python python) throws IOException {
        return python.peer.run();
    }
}
