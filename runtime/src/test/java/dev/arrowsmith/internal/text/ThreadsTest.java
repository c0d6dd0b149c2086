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
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(ints = {1, 1 << 10, 1 << 19})
    void aReaderThatRacesWithTheCloseIsStopped(int rows) throws InterruptedException {
        StringColumn column = StringColumn.of(Collections.nCopies(rows, "eleven long"));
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

    @Test
    void aReadUnderWayStopsWhicheverThreadMadeTheColumn() {
        for (Consumer<StringColumn> free : List.<Consumer<StringColumn>>of(
                StringColumn::close, StringColumn::trimAll, it -> it.reserve(99, 999))) {
            try (NativeStringColumn readHere = (NativeStringColumn) StringColumn.of("a");
                    NativeStringColumn freedHere = (NativeStringColumn) StringColumn.of("a")) {
                Strings here = readHere.strings();
                CompletableFuture.runAsync(() -> free.accept(readHere)).join();
                assertFails(Code.STATE, () -> here.text(0), "Another thread");

                Strings there =
                        CompletableFuture.supplyAsync(freedHere::strings).join();
                free.accept(freedHere);
                assertFails(Code.STATE, () -> there.text(0), "Another thread");
            }
        }
    }

    @Test
    void aThreadThatComesTooLateIsRefused() {
        Store store = Store.empty();
        store.close();

        CompletableFuture.runAsync(() -> assertFails(Code.STATE, store::enter)).join();
        assertFails(Code.STATE, () -> store.grown(1, 1, false));
    }

    @Test
    void aColumnOfOneThreadIsFreedWithoutStoppingTheOthers() {
        NativeStringColumn column = (NativeStringColumn) StringColumn.of("a");
        Strings rows = column.strings();
        column.close();

        assertThat(rows.data.scope().isAlive()).isTrue();
    }

    @Test
    void copiesAndAppendsThatRaceWithTheCloseAreRightOrRefused() {
        String value = "eleven long";
        List<Function<StringColumn, String>> uses = List.of(
                column -> column.toArray()[99],
                column -> lastOf(column.copy()),
                column -> lastOf(column.filter(row -> true)),
                column -> lastOf(StringColumn.ofHandles(column.handles(0, 100))),
                column -> {
                    try (StringColumn target = StringColumn.create()) {
                        target.appendColumn(column);
                        return target.get(99);
                    }
                },
                column -> {
                    column.appendColumn(column);
                    column.gather(new long[100]);
                    return column.get(99);
                });
        for (int round = 0; round < 20 * uses.size(); round++) {
            Function<StringColumn, String> use = uses.get(round % uses.size());
            StringColumn column = StringColumn.of(Collections.nCopies(100, value));
            CompletableFuture<Void> started = new CompletableFuture<>();
            CompletableFuture<?> user = CompletableFuture.runAsync(() -> assertFails(Code.STATE, () -> {
                while (use.apply(column).equals(value)) {
                    started.complete(null);
                }
            }));
            CompletableFuture.anyOf(started, user).join();
            column.close();
            // These are likely to get the memory that was just freed.
            StringColumn.of(Collections.nCopies(100, "other value")).close();
            user.join();
        }
    }

    private static String lastOf(StringColumn column) {
        try (column) {
            return column.get(column.size() - 1);
        }
    }
}
