package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.spi.Output;
import dev.arrowsmith.spi.Sink;
import dev.arrowsmith.spi.Sinks;

/** A column and the conversion of what is present in it. */
public record MappedOutput(Conversion<?> conversion, OutputColumn column) implements Output {
    static MappedOutput of(TypeMapping<?> mapping, OutputColumn column) {
        return mapping.conversion() instanceof OptionalConversion<?> optional
                ? of(optional.value, column)
                : new MappedOutput(mapping.conversion(), column);
    }

    @Override
    public void setNull(long row) {
        column.setNull(row);
    }

    @Override
    @SuppressWarnings("unchecked") // Generated code declares the type that it mapped.
    public <T> Sink<T> sink() {
        return (Sink<T>) conversion.sink(column);
    }

    @Override
    public NumberColumn numbers() {
        return (NumberColumn) column;
    }

    @Override
    public ListColumn lists() {
        return (ListColumn) column;
    }

    @Override
    public Output elements() {
        return of(((ListConversion<?, ?>) conversion).container.element, lists().elements());
    }

    @Override
    public Sinks members() {
        return conversion instanceof AdapterConversion<?> adapter
                ? adapter.members(column)
                : ((RecordConversion<?>) conversion).members(column);
    }
}
