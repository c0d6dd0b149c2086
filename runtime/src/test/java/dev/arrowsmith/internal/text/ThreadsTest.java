package dev.arrowsmith.internal.text;

import static dev.arrowsmith.internal.text.Columns.withThreads;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Handle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    @Test
    void thePropertyCapsTheThreads() {
        assertThat(withThreads(3, 1, StringColumn::threads)).isEqualTo(3);
        assertThat(withThreads(8, 100, () -> List.of(Threads.worth(199), Threads.worth(300), Threads.worth(9000))))
                .containsExactly(1, 3, 8);
        assertThatThrownBy(() -> withThreads("many", 1, StringColumn::threads))
                .hasMessageContaining("arrowsmith.threads is \"many\"");
    }

    @Test
    void workStaysSerialWithinAForkJoinPool() {
        try (ForkJoinPool pool = new ForkJoinPool(1)) {
            assertThat(withThreads(
                            8,
                            1,
                            () -> CompletableFuture.supplyAsync(() -> Threads.worth(9000), pool)
                                    .join()))
                    .isOne();
        }
    }

    @Test
    void eachPartHasItsOwnThreadAndAnInterruptIsKept() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Thread.currentThread().interrupt();
        Threads.split(8 * Threads.BLOCK, 8, (part, from, to) -> threads.add(Thread.currentThread()));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(threads).hasSize(8);
    }

    @Test
    void theFirstBadIndexIsReportedOnAnyNumberOfThreads() {
        long[] indices = new long[8 * Threads.BLOCK];
        indices[3000] = -1;
        indices[8000] = 7;
        try (StringColumn column = StringColumn.of("a")) {
            withThreads(
                    8,
                    1,
                    () -> assertThatThrownBy(() -> column.gather(indices))
                            .hasMessageStartingWith("Entry 3000 names row -1"));
            Columns.assertHolds(column, "a");
        }
    }

    @Test
    void handlesOfSeveralColumnsAreCopiedOnAnyNumberOfThreads() {
        try (StringColumn left = StringColumn.of("a", null, "");
                StringColumn right = StringColumn.of("longer than a word, é");
                StringColumn target = StringColumn.of("old")) {
            List<Handle> sources = List.of(left.handle(0), left.handle(1), left.handle(2), right.handle(0));
            List<Handle> handles = new ArrayList<>(
                    new Random(1).ints(5000, 0, 4).mapToObj(sources::get).toList());
            String[] expected =
                    handles.stream().map(handle -> handle.getOrDefault(null)).toArray(String[]::new);
            for (int threads : new int[] {1, 3, 8}) {
                withThreads(threads, 1, () -> {
                    target.buildFrom(handles);
                    return target;
                });
                Columns.assertHolds(target, expected);
            }
            handles.set(2000, null);
            handles.set(4900, target.handle(0));
            withThreads(
                    8,
                    1,
                    () -> assertThatThrownBy(() -> target.buildFrom(handles)).hasMessage("Handle 2000 is null"));
            Columns.assertHolds(target, expected);
        }
    }

    @Test
    void aReaderThatRacesWithTheCloseOfALargeColumnIsStopped() throws InterruptedException {
        StringColumn column = StringColumn.of(Collections.nCopies(1 << 19, "eleven long"));
        CountDownLatch reading = new CountDownLatch(1);
        CompletableFuture<?> reader = CompletableFuture.runAsync(() -> assertFails(Code.STATE, () -> {
            while (column.indexOf("eleven lone") < 0) {
                reading.countDown();
            }
        }));
        assertThat(reading.await(1, TimeUnit.MINUTES)).isTrue();
        column.close();
        ArrowMemory.trim();
        reader.join();
    }
}
