package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.BoolRank1;
import dev.arrowsmith.array.Float32Rank1;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int16Rank1;
import dev.arrowsmith.array.Int32Rank1;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Int8Rank1;
import dev.arrowsmith.array.UInt16Rank1;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.mapping.ColumnSpec;
import dev.arrowsmith.internal.mapping.PrimitiveConversion;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.text.TextView;
import dev.arrowsmith.internal.view.ObjectView;
import dev.arrowsmith.internal.view.PrimitiveColumns;
import dev.arrowsmith.internal.view.Rank1Views;
import dev.arrowsmith.internal.view.ViewScope;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.RecordView;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A record batch that is read in place.
 *
 * @param <T> the record
 */
public final class BatchView<T> implements RecordView<T> {
    private final ViewScope scope;
    private final BatchReader<T> reader;
    private final ArrayNode batch;
    private final ReadAhead<T> rows;
    private final Map<Integer, Object> columns = new ConcurrentHashMap<>();

    BatchView(ViewScope scope, BatchReader<T> reader) {
        this.scope = scope;
        this.reader = reader;
        this.batch = scope.root(reader.field());
        this.rows = new ReadAhead<>(reader, batch);
        requireNoNullRows(batch);
    }

    /** A batch whose columns are read apart from their root must be plain and have no null rows. */
    static void requireNoNullRows(ArrayNode batch) {
        if (batch.isEncoded()) {
            throw batch.error(
                    Code.TYPE,
                    Failures.NO_ROW,
                    "found " + FieldText.brief(batch.field()) + ", but expected a plain struct. Use importRows");
        }
        for (long row = 0; batch.buffers().validity() != null && row < batch.length(); row++) {
            if (!batch.isValid(row)) {
                throw batch.error(Code.NULL, row, "found null, but a record batch has no null rows");
            }
        }
    }

    @Override
    public long length() {
        scope.requireOpen();
        return batch.length();
    }

    @Override
    public T row(long index) {
        Objects.checkIndex(index, length());
        return scope.read(() -> rows.row(index));
    }

    @Override
    public BoolRank1 booleans(Column<Boolean> column) {
        return (BoolRank1) primitives(column);
    }

    @Override
    public Int8Rank1 bytes(Column<Byte> column) {
        return (Int8Rank1) primitives(column);
    }

    @Override
    public Int16Rank1 shorts(Column<Short> column) {
        return (Int16Rank1) primitives(column);
    }

    @Override
    public UInt16Rank1 chars(Column<Character> column) {
        return (UInt16Rank1) primitives(column);
    }

    @Override
    public Int32Rank1 ints(Column<Integer> column) {
        return (Int32Rank1) primitives(column);
    }

    @Override
    public Int64Rank1 longs(Column<Long> column) {
        return (Int64Rank1) primitives(column);
    }

    @Override
    public Float32Rank1 floats(Column<Float> column) {
        return (Float32Rank1) primitives(column);
    }

    @Override
    public Float64Rank1 doubles(Column<Double> column) {
        return (Float64Rank1) primitives(column);
    }

    @Override
    public StringColumnView strings(Column<String> column) {
        return (StringColumnView) column(column, (spec, source, node) -> new TextView(scope, source, node));
    }

    private Object primitives(Column<?> column) {
        return column(column, (spec, source, node) -> {
            PrimitiveConversion<?> conversion =
                    (PrimitiveConversion<?>) spec.mapping().conversion();
            return Rank1Views.lend(PrimitiveColumns.of(scope, conversion.primitiveReader(source), node));
        });
    }

    @Override
    @SuppressWarnings("unchecked") // The view was made from this column's own mapping.
    public <V> ColumnView<V> values(Column<V> column) {
        return (ColumnView<V>)
                column(column, (spec, source, node) -> new ObjectView<>(scope, spec.mapping(), source, node));
    }

    @FunctionalInterface
    private interface Opener {
        Object open(ColumnSpec<?> column, Source source, ArrayNode node);
    }

    /** Returns a column's view, which is made at first use. */
    private Object column(Column<?> column, Opener opener) {
        scope.requireOpen();
        ColumnSpec<?> spec = (ColumnSpec<?>) column;
        Object known = columns.get(spec.index());
        return known != null
                ? known
                : columns.computeIfAbsent(spec.index(), index -> scope.read(() -> open(spec, opener)));
    }

    private Object open(ColumnSpec<?> column, Opener opener) {
        Source bound = reader.binding().source(column.index());
        ArrayNode node = bound != null
                ? reader.binding().node(column.index(), batch)
                : scope.keep(MissingColumn.of(column.name(), batch.length()));
        // The binding's own source is shared between threads, so the view binds to a fresh one.
        return opener.open(column, new Source(node.field(), node.field().name()), node);
    }

    @Override
    public void close() {
        scope.close();
    }
}
