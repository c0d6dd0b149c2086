package dev.arrowsmith.column;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.spi.Column;
import org.jspecify.annotations.Nullable;

/** The table of builders: one for each type of Arrow. */
final class Builders {
    private Builders() {}

    static ColumnBuilder of(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        if (column.role() == Column.Role.WHOLE) {
            return new ListBuilder(column, rows, parent);
        }
        if (column.role() == Column.Role.STRING_COLUMN) {
            return new NullBuilder(column, rows, parent);
        }
        if (column.field().dictionary() != null) {
            return new DictionaryBuilder(column, rows, parent);
        }
        DataType type = column.field().type();
        return switch (type.family()) {
            case NULL -> new NullBuilder(column, rows, parent);
            case BOOLEAN, INTEGER, FLOAT -> KindBuilders.of(requireNonNull(type.kind()), column, rows, parent);
            case DECIMAL -> new DecimalBuilder(column, rows, parent);
            case TEXT -> new TextBuilder(column, rows, parent);
            case BINARY -> new BytesBuilder(column, rows, parent);
            case DATE, TIME, TIMESTAMP, DURATION -> new TimeBuilder(column, rows, parent);
            case INTERVAL -> new IntervalBuilder(column, rows, parent);
            case LIST, MAP -> new ListBuilder(column, rows, parent);
            case STRUCT -> new StructBuilder(column, rows, parent);
            case UNION -> new UnionBuilder(column, rows, parent);
            case RUN_END -> new RunsBuilder(column, rows, parent);
        };
    }
}
