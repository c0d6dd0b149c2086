package dev.arrowsmith.robustness;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.testing.ChildJvm;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With {@code arrowsmith.memory.leaks}, each kind of owner that is dropped unclosed is reported with its origin. */
class LeakReportTest {
    private static final int LEAKS = 8;

    @Test
    void reportsWhereEachOwnerWasCreated() {
        List<String> reports = ChildJvm.run(Leaking.class, "" + LEAKS, "-Darrowsmith.memory.leaks=true")
                .lines()
                .toList();

        assertThat(reports)
                .containsExactlyInAnyOrder(
                        "ArrowData from dropBatches",
                        "ArrowStream from dropBatches",
                        "ArrowStream from stopEarly",
                        "view from dropViewsAndWriters",
                        "Writer from dropViewsAndWriters",
                        "Writer from dropViewsAndWriters",
                        "StringColumn from dropStrings",
                        "snapshot of a StringColumn from dropStrings",
                        "still live: true");
    }

    @Test
    void isOffByDefault() {
        assertThat(ChildJvm.run(Leaking.class, "0").lines()).containsExactly("still live: true");
    }

    /** Drops owners, and prints the reports. Its argument is how many to wait for. */
    static final class Leaking extends Handler {
        private static final Logger LOGGER = Logger.getLogger("dev.arrowsmith");
        private static final AtomicInteger REPORTS = new AtomicInteger();

        public static void main(String[] arguments) throws InterruptedException {
            LOGGER.setUseParentHandlers(false);
            LOGGER.addHandler(new Leaking());
            closeEverything();
            dropBatches();
            stopEarly();
            dropViewsAndWriters();
            dropStrings();
            for (int round = 0; round < 3 || (round < 400 && REPORTS.get() < Integer.parseInt(arguments[0])); round++) {
                System.gc();
                Thread.sleep(50);
            }
            System.out.println("still live: " + (ArrowMemory.liveBytes() > 0));
        }

        private static void closeEverything() {
            TickArrow.importRows(TickArrow.export(Tick.samples(3)));
            TickArrow.importStream(TickArrow.exportStream(Tick.samples(3))).forEach(Objects::requireNonNull);
            TickArrow.view(TickArrow.writer().export()).close();
            Int64Rank1.importArray(Int64Rank1.writer(3).export());
            StringColumn.create().close();
        }

        private static void dropBatches() {
            TickArrow.export(Tick.samples(3));
            TickArrow.exportStream(Tick.samples(3));
        }

        private static void stopEarly() {
            requireNonNull(TickArrow.importStream(TickArrow.exportStream(Tick.samples(3)))
                    .findFirst());
        }

        private static void dropViewsAndWriters() {
            TickArrow.view(TickArrow.export(Tick.samples(3)));
            TickArrow.writer().add(new Tick(1, "a"));
            Int64Rank1.writer(3);
        }

        private static void dropStrings() {
            StringColumn.of("a").buffers();
        }

        @Override
        public void publish(LogRecord report) {
            String method = Stream.of(report.getThrown().getStackTrace())
                    .filter(frame -> frame.getClassName().equals(Leaking.class.getName()))
                    .findFirst()
                    .orElseThrow()
                    .getMethodName();
            System.out.println(
                    report.getMessage().replaceAll("Leak: (.*) was dropped without close.*", "$1 from " + method));
            REPORTS.incrementAndGet();
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
