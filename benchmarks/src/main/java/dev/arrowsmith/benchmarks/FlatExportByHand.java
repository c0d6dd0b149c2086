package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The hand-written exports of one batch of {@link NumericExport} and of {@link TradeExport}. */
public class FlatExportByHand extends Measured {
    private final List<Reading> readings = Reading.list(BATCH);
    private final List<Trade> trades = Trade.list(BATCH, Trade.ASCII);
    private final ReadingByHand readingsByHand = new ReadingByHand(BATCH);
    private final TradeByHand tradesByHand = new TradeByHand(BATCH, Trade.textBytes(trades));

    @Setup
    public void check() {
        requireEqual(
                readings,
                ReadingArrow.importRows(readingsByHand.export(readings).take()));
        requireEqual(trades, TradeArrow.importRows(tradesByHand.export(trades).take()));
    }

    @Benchmark
    public void readings() {
        readingsByHand.export(readings).release();
    }

    @Benchmark
    public void trades() {
        tradesByHand.export(trades).release();
    }
}
