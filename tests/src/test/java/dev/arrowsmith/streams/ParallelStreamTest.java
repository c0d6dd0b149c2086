package dev.arrowsmith.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowRecord;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelStreamTest {
    private static final long PART = 65_536;

    @ArrowRecord
    record Row(long id) {}

    private final AtomicLong produced = new AtomicLong();

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theRowsHeldAtOnceAreBounded(int threads) {
        long rows = 6_000_000;
        AtomicLong consumed = new AtomicLong();
        LongAccumulator held = new LongAccumulator(Math::max, 0);
        Set<Thread> lateThreads = ConcurrentHashMap.newKeySet();
        try (ForkJoinPool pool = new ForkJoinPool(threads)) {
            long sum = pool.submit(() -> parallel(rows)
                            .mapToLong(row -> {
                                held.accumulate(produced.get() - consumed.incrementAndGet());
                                if (row.id() > rows / 2 && row.id() % 1000 == 0) {
                                    lateThreads.add(Thread.currentThread());
                                }
                                return row.id();
                            })
                            .sum())
                    .join();
            assertThat(sum).isEqualTo(rows * (rows - 1) / 2);
        }
        assertThat(held.get()).isLessThan((threads + 8) * PART);
        assertThat(lateThreads).hasSizeGreaterThan(1);
    }

    @Test
    void theOrderIsKept() {
        List<Row> expected = LongStream.range(0, 300_000).mapToObj(Row::new).toList();
        assertThat(parallel(300_000).toList()).isEqualTo(expected);
        produced.set(0);
        try (Stream<Row> rows = parallel(Long.MAX_VALUE)) {
            assertThat(rows.filter(row -> row.id() >= 200_000).findFirst()).contains(new Row(200_000));
        }
    }

    private Stream<Row> parallel(long rows) {
        Stream<Row> source = LongStream.range(0, rows).mapToObj(i -> new Row(produced.getAndIncrement()));
        return ParallelStreamTest_RowArrow.importStream(ParallelStreamTest_RowArrow.exportStream(source))
                .parallel();
    }
}
