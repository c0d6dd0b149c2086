package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.testing.ChildJvm;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A stream that nobody closes is released once it is unreachable, and no sooner. */
@Timeout(120)
class DroppedStreamTest {
    private final long liveBefore = ArrowMemory.liveBytes();
    private final CountDownLatch sourceClosed = new CountDownLatch(1);

    @Test
    void recordsThatWereReadInPart() throws InterruptedException {
        assertThat(TickArrow.importStream(ticks()).findFirst()).contains(new Tick(0, "s0"));

        collectUntil(() -> sourceClosed.getCount() == 0 && ArrowMemory.liveBytes() <= liveBefore);
    }

    @Test
    void aStreamThatWasNeverHandedOn() throws InterruptedException {
        assertThat(ticks().field().children()).hasSize(2);

        collectUntil(() -> sourceClosed.getCount() == 0 && ArrowMemory.liveBytes() <= liveBefore);
    }

    @Test
    void aChainOfStreamsOverAForeignBatch() throws InterruptedException {
        assertThat(TickArrow.importStream(TickArrow.exportStream(
                                TickArrow.importStream(
                                        ArrowStream.of(Tick.foreign(9).toData())),
                                2))
                        .findFirst())
                .isPresent();

        collectUntil(() -> ArrowMemory.liveBytes() <= liveBefore);
    }

    @Test
    void anIteratorAloneKeepsItsStream() throws InterruptedException {
        Iterator<Tick> rows = TickArrow.importStream(ticks()).iterator();
        assertThat(rows.next().id()).isZero();

        System.gc();

        assertThat(sourceClosed.await(200, TimeUnit.MILLISECONDS)).isFalse();
        assertThat(rows).toIterable().hasSize(8);
    }

    @Test
    void aBatchOutlivesItsDroppedStream() throws InterruptedException {
        ArrowData batch = ticks().next();

        collectUntil(() -> sourceClosed.getCount() == 0);

        assertThat(TickArrow.importRows(batch)).isEqualTo(Tick.samples(2));
        collectUntil(() -> ArrowMemory.liveBytes() <= liveBefore);
    }

    /** The young generation is so large that only a collection that is asked for can happen. */
    @Test
    void aLoopOfThemRunsWithinAMemoryLimit() {
        assertThat(ChildJvm.run(Child.class, "loop", "-Xmn512m", "-Xmx1g", "-Darrowsmith.memory.limit=4m"))
                .contains("Done");
    }

    @Test
    void aStructWhoseAddressWasHandedOutStays() {
        assertThat(ChildJvm.run(Child.class, "lent")).contains("rows 9");
    }

    private ArrowStream ticks() {
        return TickArrow.exportStream(Tick.samples(9).stream().onClose(sourceClosed::countDown), 2);
    }

    private static void collectUntil(BooleanSupplier done) throws InterruptedException {
        for (int round = 0; round < 200 && !done.getAsBoolean(); round++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(done.getAsBoolean()).as("released").isTrue();
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws InterruptedException {
            if (arguments[0].equals("loop")) {
                List<Tick> rows = Tick.samples(8192);
                for (int i = 0; i < 300; i++) {
                    assertThat(TickArrow.importStream(TickArrow.exportStream(rows))
                                    .findFirst())
                            .isPresent();
                }
                System.out.println("Done");
            } else {
                long address = TickArrow.exportStream(Tick.samples(9)).address();
                System.gc();
                Thread.sleep(200);
                try (Stream<Tick> rows = TickArrow.importStream(ArrowStream.take(address))) {
                    System.out.println("rows " + rows.count());
                }
            }
        }
    }
}
