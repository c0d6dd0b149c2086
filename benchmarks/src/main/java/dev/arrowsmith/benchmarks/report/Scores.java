package dev.arrowsmith.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** The results of one run, by the names that a {@link Mark} uses. */
final class Scores {
    /** A mean time and its standard deviation, in microseconds, and the heap that one operation allocates. */
    record Score(double micros, double deviation, double heapBytes) {}

    private final Map<String, Score> byName = new HashMap<>();

    Scores(Collection<RunResult> results) {
        for (RunResult result : results) {
            Result<?> time = result.getPrimaryResult();
            Result<?> heap = result.getSecondaryResults().get("gc.alloc.rate.norm");
            byName.put(
                    name(result.getParams()),
                    new Score(
                            time.getScore(),
                            time.getStatistics().getStandardDeviation(),
                            heap == null ? Double.NaN : heap.getScore()));
        }
    }

    private static String name(BenchmarkParams params) {
        String method = params.getBenchmark().replaceFirst("^[a-z.]+", "");
        return params.getParamsKeys().stream()
                .map(key -> ":" + params.getParam(key))
                .collect(Collectors.joining("", method, ""));
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    boolean covers(Mark mark) {
        return has(mark.ours()) && has(mark.baseline());
    }

    Score get(String name) {
        return requireNonNull(byName.get(name), name);
    }

    /** Returns how many times as fast a mark's own benchmark is as another. */
    double speedUp(Mark mark, String other) {
        return get(other).micros() / get(mark.ours()).micros();
    }

    /** Returns the ratio that a mark is about. */
    double result(Mark mark) {
        return switch (mark.measure()) {
            case SPEED -> speedUp(mark, mark.baseline());
            case TIME -> 1 / speedUp(mark, mark.baseline());
            case HEAP -> get(mark.ours()).heapBytes() / get(mark.baseline()).heapBytes();
        };
    }
}
