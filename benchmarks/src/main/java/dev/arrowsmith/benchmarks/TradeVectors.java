package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.ArrowJava.ALLOCATOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** {@link Trade}, written by hand on Arrow Java. */
final class TradeVectors implements AutoCloseable {
    private static final Schema SCHEMA = new Schema(List.of(
            Field.notNullable("id", ArrowJava.INT64),
            Field.notNullable("px", ArrowJava.FLOAT64),
            Field.notNullable("quantity", new ArrowType.Int(32, false)),
            Field.notNullable("symbol", ArrowType.Utf8.INSTANCE),
            Field.notNullable("at", new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC")),
            Field.nullable("fee", ArrowJava.FLOAT64)));

    private final VectorSchemaRoot root;
    private final BigIntVector id;
    private final Float8Vector price;
    private final UInt4Vector quantity;
    private final VarCharVector symbol;
    private final TimeStampNanoTZVector at;
    private final Float8Vector fee;

    TradeVectors() {
        this(VectorSchemaRoot.create(SCHEMA, ALLOCATOR));
    }

    TradeVectors(VectorSchemaRoot root) {
        this.root = root;
        id = (BigIntVector) root.getVector("id");
        price = (Float8Vector) root.getVector("px");
        quantity = (UInt4Vector) root.getVector("quantity");
        symbol = (VarCharVector) root.getVector("symbol");
        at = (TimeStampNanoTZVector) root.getVector("at");
        fee = (Float8Vector) root.getVector("fee");
    }

    TradeVectors sized(int rows, long textBytes) {
        id.allocateNew(rows);
        price.allocateNew(rows);
        quantity.allocateNew(rows);
        symbol.allocateNew(textBytes, rows);
        at.allocateNew(rows);
        fee.allocateNew(rows);
        return this;
    }

    /** Keeps the buffers for another batch. Only these two vectors would show anything of the one before. */
    TradeVectors reset() {
        symbol.setLastSet(-1);
        fee.getValidityBuffer().setZero(0, fee.getValidityBuffer().capacity());
        return this;
    }

    void exportSafely(List<Trade> trades) {
        root.allocateNew();
        for (int i = 0; i < trades.size(); i++) {
            Trade trade = trades.get(i);
            id.setSafe(i, trade.id());
            price.setSafe(i, trade.price());
            quantity.setSafe(i, (int) trade.quantity());
            symbol.setSafe(i, trade.symbol().getBytes(UTF_8));
            at.setSafe(i, trade.atNanos());
            if (trade.fee() != null) {
                fee.setSafe(i, trade.fee());
            }
        }
        export(trades.size());
    }

    void exportSized(List<Trade> trades) {
        ArrowJava.exportAndRelease(setSized(trades), null);
    }

    VectorSchemaRoot setSized(List<Trade> trades) {
        for (int i = 0; i < trades.size(); i++) {
            Trade trade = trades.get(i);
            id.set(i, trade.id());
            price.set(i, trade.price());
            quantity.set(i, (int) trade.quantity());
            symbol.set(i, trade.symbol().getBytes(UTF_8));
            at.set(i, trade.atNanos());
            if (trade.fee() != null) {
                fee.set(i, trade.fee());
            }
        }
        root.setRowCount(trades.size());
        return root;
    }

    void exportDirectly(List<Trade> trades) {
        ArrowBuf text = symbol.getDataBuffer();
        int textEnd = 0;
        fee.getValidityBuffer().setZero(0, fee.getValidityBuffer().capacity());
        for (int i = 0; i < trades.size(); i++) {
            Trade trade = trades.get(i);
            id.getDataBuffer().setLong(8L * i, trade.id());
            price.getDataBuffer().setDouble(8L * i, trade.price());
            quantity.getDataBuffer().setInt(4L * i, (int) trade.quantity());
            byte[] bytes = trade.symbol().getBytes(UTF_8);
            text.setBytes(textEnd, bytes);
            textEnd += bytes.length;
            symbol.getOffsetBuffer().setInt(4L * i + 4, textEnd);
            at.getDataBuffer().setLong(8L * i, trade.atNanos());
            if (trade.fee() != null) {
                fee.set(i, trade.fee());
            }
        }
        symbol.setLastSet(trades.size() - 1);
        List.of(id, price, quantity, symbol, at).forEach(vector -> ArrowJava.setAllValid(vector, trades.size()));
        export(trades.size());
    }

    private void export(int rows) {
        root.setRowCount(rows);
        ArrowJava.exportAndRelease(root, null);
    }

    List<Trade> read() {
        int rows = root.getRowCount();
        List<Trade> trades = new ArrayList<>(rows);
        for (int i = 0; i < rows; i++) {
            trades.add(new Trade(
                    id.get(i),
                    price.get(i),
                    Integer.toUnsignedLong(quantity.get(i)),
                    new String(symbol.get(i), UTF_8),
                    Instant.ofEpochSecond(0, at.get(i)),
                    fee.isNull(i) ? null : fee.get(i)));
        }
        return trades;
    }

    @Override
    public void close() {
        root.close();
    }
}
