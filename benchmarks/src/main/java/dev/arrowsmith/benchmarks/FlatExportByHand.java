package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The hand-written exports of one batch of {@link NumericExport} and of {@link TradeExport}. */
public class FlatExportByHand extends Measured {
    private final List<Reading> readings = Reading.list(BATCH);
    private final List<Trade> trades = Trade.list(BATCH, Trade.ASCII);
    private final long textBytes = Trade.textBytes(trades);

    @Setup
    public void check() {
        requireEqual(
                readings,
                ReadingArrow.importRows(
                        new ReadingByHand(BATCH).export(readings).take()));
        requireEqual(
                trades,
                TradeArrow.importRows(
                        new TradeByHand(BATCH, textBytes).export(trades).take()));
    }

    @Benchmark
    public void readings() {
        new ReadingByHand(BATCH).export(readings).release();
    }

    @Benchmark
    public void trades() {
        new TradeByHand(BATCH, textBytes).export(trades).release();
    }
}
