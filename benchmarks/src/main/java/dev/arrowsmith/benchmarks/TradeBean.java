package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A {@link Trade} as a bean, with the same columns. */
class TradeBean {
    @ArrowColumn
    private long id;

    @ArrowColumn(name = "px")
    private double price;

    @ArrowColumn(kind = ArrowKind.UINT32)
    private long quantity;

    private String symbol = "";
    private Instant at = Instant.EPOCH;
    private @Nullable Double fee;

    /** The same in a final class, whose export need not look for a subclass. */
    @ArrowRecord
    static final class Final extends TradeBean {}

    static TradeBean of(Trade trade) {
        return filled(new TradeBean(), trade);
    }

    static Final finalOf(Trade trade) {
        return filled(new Final(), trade);
    }

    private static <T extends TradeBean> T filled(T empty, Trade trade) {
        TradeBean bean = empty;
        bean.id = trade.id();
        bean.price = trade.price();
        bean.quantity = trade.quantity();
        bean.symbol = trade.symbol();
        bean.at = trade.at();
        bean.fee = trade.fee();
        return empty;
    }

    long getId() {
        return id;
    }

    void setId(long id) {
        this.id = id;
    }

    double getPrice() {
        return price;
    }

    void setPrice(double price) {
        this.price = price;
    }

    long getQuantity() {
        return quantity;
    }

    void setQuantity(long quantity) {
        this.quantity = quantity;
    }

    String getSymbol() {
        return symbol;
    }

    void setSymbol(String symbol) {
        this.symbol = symbol;
    }

    Instant getAt() {
        return at;
    }

    void setAt(Instant at) {
        this.at = at;
    }

    @Nullable
    Double getFee() {
        return fee;
    }

    void setFee(@Nullable Double fee) {
        this.fee = fee;
    }
}
