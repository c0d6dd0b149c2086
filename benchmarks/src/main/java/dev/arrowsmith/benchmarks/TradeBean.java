package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A {@link Trade} as a bean, with the same columns. */
final class TradeBean {
    @ArrowColumn
    private long id;

    @ArrowColumn(name = "px")
    private double price;

    @ArrowColumn(kind = ArrowKind.UINT32)
    private long quantity;

    private String symbol = "";
    private Instant at = Instant.EPOCH;
    private @Nullable Double fee;

    static TradeBean of(Trade trade) {
        TradeBean bean = new TradeBean();
        bean.id = trade.id();
        bean.price = trade.price();
        bean.quantity = trade.quantity();
        bean.symbol = trade.symbol();
        bean.at = trade.at();
        bean.fee = trade.fee();
        return bean;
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
