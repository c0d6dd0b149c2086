package dev.arrowsmith.benchmarks;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The other ways to the list that {@link TradeImport} makes of one batch. */
public class TradeRows extends Measured {
    private final List<Trade> trades = Trade.list(BATCH, Trade.ASCII);
    private final Producer producer = new Producer(TradeArrow.export(trades));
    private final TradeArrow.View view = TradeArrow.view(TradeArrow.export(trades));

    @Setup
    public void check() {
        requireEqual(trades, byHand());
    }

    @Benchmark
    public Object byHand() {
        return Incoming.read(producer, TradeByHand::read);
    }

    @Benchmark
    public Object objects() {
        return trades.stream().map(Trade::copy).toList();
    }

    @Benchmark
    public Object rowByRow() {
        List<Trade> rows = new ArrayList<>(BATCH);
        for (long i = 0; i < view.length(); i++) {
            rows.add(view.row(i));
        }
        return rows;
    }
}
