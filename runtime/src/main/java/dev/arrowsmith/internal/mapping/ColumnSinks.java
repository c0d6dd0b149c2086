package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Output;
import dev.arrowsmith.spi.Refusal;
import dev.arrowsmith.spi.Sink;
import dev.arrowsmith.spi.Sinks;
import java.util.List;

/**
 * The columns of a record that is being exported, as its generated encoder sees them.
 *
 * @param parent the column of the record itself
 */
public record ColumnSinks(List<ColumnSpec<?>> specs, List<OutputColumn> columns, OutputColumn parent) implements Sinks {
    @Override
    public <T> Sink<T> of(Column<T> column) {
        ColumnSpec<T> spec = (ColumnSpec<T>) column;
        return spec.mapping().conversion().sink(columns.get(spec.index()));
    }

    @Override
    public Output output(Column<?> column) {
        ColumnSpec<?> spec = (ColumnSpec<?>) column;
        return MappedOutput.of(spec.mapping(), columns.get(spec.index()));
    }

    @Override
    public ArrowException placed(long row, Refusal refusal) {
        return parent.error(refusal.code(), row, String.valueOf(refusal.getMessage()));
    }
}
