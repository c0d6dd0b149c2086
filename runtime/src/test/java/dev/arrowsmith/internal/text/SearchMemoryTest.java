package dev.arrowsmith.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Blanks;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What searches take from the heap. */
class SearchMemoryTest {
    @Test
    void searchesAllocateNothingPerRow() {
        try (StringColumn column = StringColumn.of(Collections.nCopies(100_000, "Aa é BB"))) {
            assertAllocatesLessThanAByteARow(column, () -> searchEveryWay(column));
        }
    }

    @Test
    void thousandsOfKeywordsAllocateNothingPerRow() {
        String[] keywords =
                IntStream.range(0, 4096).mapToObj(i -> "<" + i + ">").toArray(String[]::new);
        try (StringColumn column = StringColumn.of(Collections.nCopies(2000, "a <77> b"))) {
            assertAllocatesLessThanAByteARow(column, () -> {
                long hits = 0;
                for (long row = 0; row < column.size(); row++) {
                    for (String keyword : keywords) {
                        hits += column.contains(row, keyword) ? 1 : 0;
                    }
                }
                return hits;
            });
        }
    }

    @Test
    void aFewHugeTextsAreAllRemembered() {
        Needles needles = new Needles();
        Needle first = needles.of("a".repeat(1 << 20), Blanks.KEEP);
        IntStream.range(0, 31).forEach(i -> needles.of("b".repeat(1 << 16) + i, Blanks.KEEP));
        assertThat(needles.of(first.text, Blanks.KEEP)).isSameAs(first);
    }

    @Test
    void everNewTextsDoNotPileUp() {
        Needles needles = new Needles();
        Needle first = needles.of("first", Blanks.KEEP);
        needles.of("first", Blanks.TRIM);
        assertThat(needles.of("first", Blanks.KEEP)).isSameAs(first);
        IntStream.range(0, 4100).forEach(i -> needles.of("text " + i, Blanks.STRIP));
        assertThat(needles.of("first", Blanks.KEEP)).isNotSameAs(first);
    }

    /** Runs a search that finds every row, once to encode its texts and once to measure it. */
    private static void assertAllocatesLessThanAByteARow(StringColumn column, LongSupplier search) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(search.getAsLong()).isEqualTo(column.size());
        long before = threads.getCurrentThreadAllocatedBytes();
        long hits = search.getAsLong();
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        assertThat(hits).isEqualTo(column.size());
        assertThat(allocated).isLessThan(column.size());
    }

    /** "Aa" and "BB" have the same hash code. */
    private static long searchEveryWay(StringColumn column) {
        long hits = column.indexOf("Aa é BC") + 1;
        for (long i = 0; i < column.size(); i++) {
            hits += column.startsWith(i, "Aa")
                            && column.endsWith(i, "BB")
                            && column.contains(i, "é")
                            && !column.equalsAt(i, "Aa ", Blanks.TRIM)
                            && column.compare(i, 0) == 0
                    ? 1
                    : 0;
        }
        return hits;
    }
}
