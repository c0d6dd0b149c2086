package dev.arrowsmith;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.array.Int8Rank1;
import dev.arrowsmith.testing.Abi;
import dev.arrowsmith.testing.ChildJvm;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArrowMemoryTest {
    private static final int MEBIBYTE = 1 << 20;

    @Test
    void liveFiguresCountWhatAwaitsItsRelease() {
        long bytes = ArrowMemory.liveBytes();
        long exports = ArrowMemory.liveExports();
        try (ArrowData data = Int8Rank1.export(new byte[MEBIBYTE])) {
            assertThat(ArrowMemory.liveBytes() - bytes).isBetween((long) MEBIBYTE, 3L * MEBIBYTE);
            assertThat(ArrowMemory.liveExports()).isEqualTo(exports + 2);
            Abi.releaseArray(data.arrayAddress());
            assertThat(ArrowMemory.liveBytes() - bytes).isLessThan(MEBIBYTE);
            assertThat(ArrowMemory.liveExports()).isEqualTo(exports + 1);
        }
        assertThat(ArrowMemory.liveBytes()).isEqualTo(bytes);
        assertThat(ArrowMemory.liveExports()).isEqualTo(exports);
    }

    @Test
    void freedMemoryIsCachedUntilTrim() {
        Int8Rank1.export(new byte[MEBIBYTE]).close();
        assertThat(ArrowMemory.cachedBytes()).isGreaterThanOrEqualTo(MEBIBYTE);
        ArrowMemory.trim();
        assertThat(ArrowMemory.cachedBytes()).isZero();
    }

    @Test
    void systemPropertiesCapLiveAndCachedBytes() {
        ChildJvm.run(Capped.class, "", "-Darrowsmith.memory.limit=4m", "-Darrowsmith.memory.cache=1536k");
    }

    /** Runs in a JVM of its own, since the properties are read once. */
    static final class Capped {
        private Capped() {}

        public static void main(String[] args) {
            List<ArrowData> held = Stream.generate(() -> Int8Rank1.export(new byte[MEBIBYTE]))
                    .limit(3)
                    .toList();
            assertFails(Code.ALLOC, () -> Int8Rank1.export(new byte[MEBIBYTE]), "arrowsmith.memory.limit");
            held.forEach(ArrowData::close);
            assertThat(ArrowMemory.liveBytes()).isZero();
            assertThat(ArrowMemory.cachedBytes()).isBetween(1L, 1536L << 10);
        }
    }
}
