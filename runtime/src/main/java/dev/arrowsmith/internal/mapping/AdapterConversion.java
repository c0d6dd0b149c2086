package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.RecordAccess;
import dev.arrowsmith.spi.Sink;
import java.util.List;

/**
 * A user's type, stored as whatever its adapter turns it into. The adapter never sees a null of the user's type.
 *
 * @param <T> the user's type
 */
public final class AdapterConversion<T> extends Conversion<T> {
    final List<ColumnSpec<?>> columns;
    private final RecordAccess<T> access;
    private final Conversion<?> stored;

    /** Wraps the generated access, which has one column. */
    public AdapterConversion(RecordAccess<T> access) {
        this.access = access;
        this.columns = ColumnSpec.all(access.columns());
        this.stored = columns.getFirst().mapping().conversion();
    }

    @Override
    Field field() {
        return stored.field();
    }

    @Override
    OutputColumn column(Slot slot) {
        return stored.column(slot);
    }

    ColumnSinks members(OutputColumn column) {
        return new ColumnSinks(columns, List.of(column), column);
    }

    @Override
    Sink<T> sink(OutputColumn column) {
        return orNull(column, access.encoder(members(column))::set);
    }

    @Override
    Decoder<T> decoder(Source source) {
        return Binding.whole(columns, source).decoder(access);
    }

    @Override
    boolean storesNulls() {
        return stored.storesNulls();
    }

    @Override
    Decoder<T> reader(Source source, boolean nullable) {
        // Where the user's type cannot be null, a null is an empty Optional that the adapter made.
        return !nullable && storesNulls() ? decoder(source) : super.reader(source, nullable);
    }
}
