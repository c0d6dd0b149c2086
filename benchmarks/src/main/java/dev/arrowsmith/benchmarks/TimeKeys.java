package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowRecord;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Exports maps of four entries, with two types of time as their keys. */
public class TimeKeys extends Measured {
    @ArrowRecord
    record Local(Map<LocalDateTime, Double> series) {}

    @ArrowRecord
    record Utc(Map<Instant, Double> series) {}

    private final List<Local> locals = IntStream.range(0, BATCH)
            .mapToObj(row -> new Local(series(row, second -> LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC))))
            .toList();
    private final List<Utc> instants = IntStream.range(0, BATCH)
            .mapToObj(row -> new Utc(series(row, Instant::ofEpochSecond)))
            .toList();

    private static <K> Map<K, Double> series(int row, LongFunction<K> key) {
        Map<K, Double> series = new LinkedHashMap<>();
        for (int i = 0; i < 4; i++) {
            series.put(key.apply(1_700_000_000L + row + 60L * i), 0.5 * i);
        }
        return series;
    }

    @Benchmark
    public void local() {
        TimeKeys_LocalArrow.export(locals).close();
    }

    @Benchmark
    public void instant() {
        TimeKeys_UtcArrow.export(instants).close();
    }
}
