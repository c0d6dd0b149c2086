package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.testing.ChildJvm;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An injected error would not show what a full heap does: there, the cleanup's own allocations fail too. */
class FullHeapTest {
    @ParameterizedTest
    @ValueSource(strings = {"owners", "consumer", "importing"})
    void nothingLeaksOrCrashes(String scenario) {
        assertThat(ChildJvm.run(FullHeap.class, scenario, "-Xmx32m")).contains("All held");
    }
}
