package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.testing.ChildJvm;
import org.junit.jupiter.api.Test;

/** Tries each limit from both sides, in a JVM with a cap on its time, its heap and its native memory. */
class LimitsTest {
    private static final String NATIVE_CAP = "-Darrowsmith.memory.limit=256m";

    @Test
    void schemas() {
        assertThat(ChildJvm.run(SchemaLimits.class, "", "-Xmx512m", NATIVE_CAP)).contains("All held");
    }

    @Test
    void claimsOfTooManyValues() {
        assertThat(ChildJvm.run(ValueLimits.class, "", "-Xmx64m", NATIVE_CAP)).contains("All held");
    }

    /** With a large heap and no cap on native memory, a refusal must not come from running into either. */
    @Test
    void claimsOfTooManyValuesOnALargeHeap() {
        assertThat(ChildJvm.run(ValueLimits.class, "large", "-Xms16m", "-Xmx31g"))
                .contains("All held");
    }
}
