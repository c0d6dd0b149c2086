package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.testing.Abi;
import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Long runs in a JVM with a small heap end with nothing live, and with the resident size that they had early on. */
class SoakTest {
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final int THREADS = 8;
    private static final int STAGES = 10;

    /** What the compiler and the allocator may still take after the second stage. */
    private static final long MAX_GROWTH_KB = 16 << 10;

    @Test
    void someCyclesAndRows() {
        Soak.cycles(40_000, () -> {});
        Soak.rows(1_000_000, () -> {});
        Leaks.assertNone("At the end");
    }

    @Test
    @Tag("slow")
    void tenMillionCyclesOnEightThreads() {
        assertFlat("cycles", 10_000_000);
    }

    @Test
    @Tag("slow")
    void aBillionRows() {
        assertFlat("rows", 1_000_000_000);
    }

    private static void assertFlat(String work, long count) {
        assumeTrue(Files.exists(STATUS), "The resident size is read from " + STATUS);
        List<String> flags = List.of("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch");
        List<Long> resident = ChildJvm.run(Duration.ofMinutes(30), flags, Soak.class.getName(), work, "" + count)
                .lines()
                .filter(line -> line.startsWith("VmRSS"))
                .map(line -> Long.valueOf(line.replaceAll("\\D", "")))
                .toList();
        System.out.println("Resident kB after each tenth of " + count + " " + work + ": " + resident);
        assertThat(resident).hasSize(STAGES);
        assertThat(Collections.max(resident) - resident.get(1)).isLessThan(MAX_GROWTH_KB);
    }

    /** Does the work, and prints its resident size after each stage. */
    static final class Soak {
        private static final List<Tick> TICKS = Tick.samples(4);
        private static final double[] LARGE = new double[3000];

        private Soak() {}

        public static void main(String[] arguments) {
            long count = Long.parseLong(arguments[1]);
            if (arguments[0].equals("cycles")) {
                cycles(count, Soak::printResidentSize);
            } else {
                rows(count, Soak::printResidentSize);
            }
            Leaks.assertNone("At the end");
        }

        /** Each thread leaves its export in a random slot, and releases the one that any thread has left there. */
        static void cycles(long count, Runnable afterStage) {
            AtomicReferenceArray<ArrowData> slots = new AtomicReferenceArray<>(64);
            try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
                for (int stage = 0; stage < STAGES; stage++) {
                    IntStream.range(0, THREADS)
                            .mapToObj(seed -> CompletableFuture.runAsync(
                                    () -> cycles(count / STAGES / THREADS, new Random(seed), slots), threads))
                            .toList()
                            .forEach(CompletableFuture::join);
                    afterStage.run();
                }
            }
            IntStream.range(0, slots.length()).mapToObj(slots::get).forEach(ArrowData::close);
        }

        private static void cycles(long count, Random random, AtomicReferenceArray<ArrowData> slots) {
            for (long i = 0; i < count; i++) {
                ArrowData fresh = i % 16 == 0 ? Float64Rank1.export(LARGE) : TickArrow.export(TICKS);
                try (ArrowData old = slots.getAndSet(random.nextInt(slots.length()), fresh)) {
                    if (old != null && i % 8 == 1) {
                        assertThat(old.length()).isIn((long) TICKS.size(), (long) LARGE.length);
                        Abi.releaseArray(old.arrayAddress());
                        Abi.releaseSchema(old.schemaAddress());
                    }
                }
            }
        }

        static void rows(long count, Runnable afterStage) {
            Stream<Tick> source = LongStream.range(0, count).mapToObj(i -> new Tick(i, i % 4 == 0 ? "abc" : null));
            long[] next = {0};
            TickArrow.importStream(TickArrow.exportStream(source)).forEach(tick -> {
                if (tick.id() != next[0] || !Objects.equals(tick.symbol(), next[0] % 4 == 0 ? "abc" : null)) {
                    throw new AssertionError("Row " + next[0] + " is " + tick);
                }
                if (++next[0] % (count / STAGES) == 0) {
                    afterStage.run();
                }
            });
            assertThat(next[0]).isEqualTo(count);
        }

        private static void printResidentSize() {
            try {
                System.out.println(Files.readString(STATUS));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
