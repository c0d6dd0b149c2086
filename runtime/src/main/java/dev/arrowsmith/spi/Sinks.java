package dev.arrowsmith.spi;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.mapping.ColumnSinks;

/** The sinks of one record's columns. */
public sealed interface Sinks permits ColumnSinks {
    /** Returns the sink of a component with a reference type. */
    <T> Sink<T> of(Column<T> column);

    /** Returns the column of a component, for an encoder that takes its values apart itself. */
    Output output(Column<?> column);

    /** Returns the error for a row whose value was refused. */
    ArrowException placed(long row, Refusal refusal);
}
