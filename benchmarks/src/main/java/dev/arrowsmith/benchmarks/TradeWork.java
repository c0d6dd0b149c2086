package dev.arrowsmith.benchmarks;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Exports trades, whose text a subclass chooses. */
public abstract class TradeWork extends Measured {
    private List<Trade> trades = List.of();
    private long textBytes;
    private @Nullable TradeVectors kept;

    final void prepare(int rows, List<String> symbols) {
        trades = Trade.list(rows, symbols);
        textBytes = Trade.textBytes(trades);
    }

    @Benchmark
    public void arrowsmith() {
        TradeArrow.export(trades).close();
    }

    @Benchmark
    public void cookbook() {
        try (TradeVectors vectors = new TradeVectors()) {
            vectors.exportSafely(trades);
        }
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void tuned() {
        try (TradeVectors vectors = new TradeVectors().sized(trades.size(), textBytes)) {
            vectors.exportSized(trades);
        }
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void reused() {
        if (kept == null) {
            kept = new TradeVectors().sized(trades.size(), textBytes);
        }
        kept.exportDirectly(trades);
    }
}
