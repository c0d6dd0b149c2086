package dev.arrowsmith.internal.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class StreamLockTest {
    private static WeakReference<Object> stream = new WeakReference<>(null);

    private static StreamLock lockOfADroppedStream() {
        Object owner = new Object();
        stream = new WeakReference<>(owner);
        return new StreamLock(owner);
    }

    @Test
    void aStreamIsNotReclaimedInTheMiddleOfItsLastCall() {
        try (var _ = lockOfADroppedStream().hold()) {
            System.gc();

            assertThat(stream.get()).isNotNull();
        }
    }
}
