package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.column.BatchBuilder;
import dev.arrowsmith.column.BatchReader;
import dev.arrowsmith.column.DoubleBuilder;
import dev.arrowsmith.column.DoubleReader;
import dev.arrowsmith.column.LongBuilder;
import dev.arrowsmith.column.LongReader;
import dev.arrowsmith.column.TextBuilder;
import dev.arrowsmith.column.TimeBuilder;
import dev.arrowsmith.column.ValueReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Builds and reads a batch of trades as a program does that learns its schema at run time. */
public class TradeColumns extends Measured {
    private final List<Trade> trades = Trade.list(BATCH, Trade.ASCII);
    private final Producer producer = new Producer(TradeArrow.export(trades));

    @Setup
    public void check() {
        requireEqual(trades, TradeArrow.importRows(batch()));
        requireEqual(trades, read());
    }

    @Benchmark
    public void build() {
        batch().close();
    }

    private ArrowData batch() {
        try (BatchBuilder batch = BatchBuilder.of(TradeArrow.field())) {
            LongBuilder id = batch.column("id").asLongs();
            DoubleBuilder price = batch.column("px").asDoubles();
            LongBuilder quantity = batch.column("quantity").asLongs();
            TextBuilder symbol = batch.column("symbol").asStrings();
            TimeBuilder at = batch.column("at").asTimes();
            DoubleBuilder fee = batch.column("fee").asDoubles();
            for (Trade trade : trades) {
                int i = batch.next();
                id.set(i, trade.id());
                price.set(i, trade.price());
                quantity.set(i, trade.quantity());
                symbol.set(i, trade.symbol());
                at.set(i, trade.at());
                Double charged = trade.fee();
                if (charged != null) {
                    fee.set(i, charged.doubleValue());
                }
            }
            return batch.export();
        }
    }

    @Benchmark
    public Object read() {
        List<Trade> read = new ArrayList<>(BATCH);
        try (BatchReader batch = BatchReader.of(producer.next())) {
            LongReader id = batch.column("id").asLongs();
            DoubleReader price = batch.column("px").asDoubles();
            LongReader quantity = batch.column("quantity").asLongs();
            ValueReader<String> symbol = batch.column("symbol").as(String.class);
            ValueReader<Instant> at = batch.column("at").as(Instant.class);
            DoubleReader fee = batch.column("fee").asDoubles();
            for (int rows = batch.nextBlock(); rows > 0; rows = batch.nextBlock()) {
                for (int i = 0; i < rows; i++) {
                    read.add(new Trade(
                            id.get(i),
                            price.get(i),
                            quantity.get(i),
                            symbol.get(i),
                            at.get(i),
                            fee.isNull(i) ? null : fee.get(i)));
                }
            }
        }
        return read;
    }
}
