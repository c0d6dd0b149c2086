package dev.arrowsmith.adbc.internal.batch;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Encoder;
import dev.arrowsmith.spi.GeneratedCodec;
import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.RecordAccess;
import dev.arrowsmith.spi.RecordCodec;
import dev.arrowsmith.spi.Rows;
import dev.arrowsmith.spi.Sink;
import dev.arrowsmith.spi.Sinks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Exports and imports lists of Java values as the rows of a record whose components are known at run time. */
public final class JavaRows implements RecordAccess<List<@Nullable Object>> {
    private final List<Column<Object>> columns = new ArrayList<>();

    /** Adds a column, whose values must have the mapping's type. */
    @SuppressWarnings("unchecked")
    public JavaRows add(String name, Mapping<?> mapping) {
        columns.add(Column.of(columns.size(), name, (Mapping<Object>) mapping));
        return this;
    }

    public ArrowCodec<List<@Nullable Object>> codec() {
        RecordCodec<List<@Nullable Object>> records = RecordCodec.of(this);
        return (GeneratedCodec<List<@Nullable Object>>) () -> records;
    }

    @Override
    public List<Column<?>> columns() {
        return List.copyOf(columns);
    }

    @Override
    public Encoder<List<@Nullable Object>> encoder(Sinks sinks) {
        return new RowEncoder(columns.stream().map(sinks::of).toList());
    }

    @Override
    public List<List<@Nullable Object>> decode(Rows rows) {
        List<List<Object>> values = columns.stream().map(rows::values).toList();
        return IntStream.range(0, rows.count())
                .mapToObj(row -> values.stream()
                        .<@Nullable Object>map(column -> column.get(row))
                        .toList())
                .toList();
    }

    private record RowEncoder(List<Sink<Object>> sinks) implements Encoder<List<@Nullable Object>> {
        @Override
        public void set(long row, List<@Nullable Object> values) {
            for (int i = 0; i < sinks.size(); i++) {
                sinks.get(i).set(row, values.get(i));
            }
        }

        @Override
        public int setAll(List<? extends @Nullable List<@Nullable Object>> rows, int from, int to) {
            for (int row = from; row < to; row++) {
                set(row, requireNonNull(rows.get(row)));
            }
            return to;
        }
    }
}
