package dev.arrowsmith.files;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.peers.Python;
import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damages small files of every layout. What the reader accepts, pyarrow must find valid. */
@Tag("peers")
class IpcMutationTest {
    private static final String JAZZER = "com.code_intelligence.jazzer.Jazzer";
    private static final int BATCHES_PER_CALL = 200;
    private static final long[] EDGES = {
        0,
        1,
        -1,
        7,
        8,
        12,
        13,
        127,
        128,
        255,
        1 << 20,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        1L << 40,
        1L << 56,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    @TempDir
    Path folder;

    @Test
    void aSampleOfMutations() throws IOException {
        mutate(0, 10_000);
    }

    @Tag("slow")
    @Test
    void aMillionMutations() throws IOException {
        mutate(Long.getLong("arrowsmith.mutations.seed", 0), Long.getLong("arrowsmith.mutations", 1_000_000));
    }

    @Tag("slow")
    @Test
    void survivesJazzer() throws IOException {
        assumeTrue(getClass().getResource("/" + JAZZER.replace('.', '/') + ".class") != null, "Jazzer needs -Pfuzz");
        long seconds = Long.getLong("arrowsmith.fuzz.seconds", 600);
        Path corpus = Files.createDirectories(Path.of("target", "corpus", "IPC"));
        try (Python python = Peers.python(corpus)) {
            python.run("write_small_samples(path)");
        }
        String output = ChildJvm.run(
                Duration.ofSeconds(seconds + 120),
                List.of("-Xmx256m", "-Darrowsmith.memory.limit=256m", "-XX:+EnableDynamicAgentLoading"),
                JAZZER,
                "--target_class=" + ReaderFuzzer.class.getName(),
                "--instrumentation_includes=dev.arrowsmith.**:org.apache.arrow.flatbuf.**",
                "--reproducer_path=target",
                "-artifact_prefix=target/",
                "-max_total_time=" + seconds,
                "-timeout=10",
                corpus.toString());
        assertThat(output).containsPattern("Done \\d+ runs");
        output.lines().filter(line -> line.contains("DONE")).forEach(System.out::println);
    }

    private void mutate(long firstSeed, long count) throws IOException {
        List<ArrowData> accepted = new ArrayList<>();
        List<Long> seeds = new ArrayList<>();
        long batches = 0;
        try (Python python = Peers.python(folder)) {
            List<byte[]> samples = samples(python);
            for (long seed = firstSeed; seed < firstSeed + count; seed++) {
                byte[] bytes = mutated(samples.get((int) (seed % samples.size())), new SplittableRandom(seed));
                assertThatCode(() -> ReaderFuzzer.fuzzerTestOneInput(bytes))
                        .as("seed %d", seed)
                        .doesNotThrowAnyException();
                ReaderFuzzer.read(() -> ArrowIpc.read(bytes), accepted::add);
                seeds.addAll(Collections.nCopies(accepted.size() - seeds.size(), seed));
                if (accepted.size() >= BATCHES_PER_CALL || seed == firstSeed + count - 1) {
                    batches += accepted.size();
                    assertThat(faults(python, accepted))
                            .as("batches of the seeds %s", seeds)
                            .isEqualTo("[]");
                    accepted.clear();
                    seeds.clear();
                }
            }
        }
        System.out.println(count + " mutations gave " + batches + " batches, all valid in pyarrow");
        assertThat(batches).isBetween(count / 10, count);
    }

    private List<byte[]> samples(Python python) throws IOException {
        python.run("write_small_samples(path)");
        List<byte[]> samples = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                assertThat(Way.drain(Way.BYTES.read(file))).isPositive();
                samples.add(Files.readAllBytes(file));
            }
        }
        return samples;
    }

    private static String faults(Python python, List<ArrowData> batches) {
        try {
            return python.eval(batches.stream()
                    .map(batch -> "(" + batch.arrayAddress() + "," + batch.schemaAddress() + ")")
                    .collect(Collectors.joining(",", "validate_all([", "])")));
        } finally {
            batches.forEach(ArrowData::close);
        }
    }

    private static byte[] mutated(byte[] sample, SplittableRandom random) {
        ByteBuffer bytes = ByteBuffer.wrap(sample.clone()).order(LITTLE_ENDIAN);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(sample.length - Long.BYTES);
            long edge = EDGES[random.nextInt(EDGES.length)];
            switch (random.nextInt(7)) {
                case 0 -> bytes.put(at, (byte) (bytes.get(at) ^ (1 << random.nextInt(8))));
                case 1 -> bytes.put(at, (byte) random.nextInt());
                case 2 -> bytes.put(at, (byte) random.nextInt(28));
                case 3 -> bytes.putInt(at & -4, (int) edge);
                case 4 -> bytes.putLong(at & -8, edge);
                case 5 -> bytes.putInt(at & -4, bytes.getInt(at & -4) + random.nextInt(-8, 9));
                default -> bytes.putLong(at & -8, bytes.getLong(random.nextInt(sample.length - Long.BYTES) & -8));
            }
        }
        return bytes.array();
    }
}
