package dev.arrowsmith.benchmarks;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Moves the trades of {@link TradeExport} and {@link TradeImport} as beans. */
public class Beans extends Measured {
    private final List<TradeBean> beans =
            new ArrayList<>(Trade.stream(BATCH, Trade.ASCII).map(TradeBean::of).toList());
    private final List<TradeBean.Final> finalBeans = new ArrayList<>(
            Trade.stream(BATCH, Trade.ASCII).map(TradeBean::finalOf).toList());
    private final Producer producer = new Producer(TradeArrow.export(Trade.list(BATCH, Trade.ASCII)));

    @Setup
    public void check() {
        requireEqual(TradeArrow.field(), TradeBeanArrow.field());
    }

    @Benchmark
    public void export() {
        TradeBeanArrow.export(beans).close();
    }

    @Benchmark
    public void exportFinal() {
        TradeBean_FinalArrow.export(finalBeans).close();
    }

    @Benchmark
    public Object importRows() {
        return TradeBeanArrow.importRows(producer.next());
    }
}
