package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Sink;

/** One record of a sealed interface. One with no components is a boolean, since Parquet has no empty struct. */
final class CaseConversion<T> extends Conversion<T> {
    private final RecordConversion<T> record;

    CaseConversion(Conversion<T> record) {
        this.record = (RecordConversion<T>) record;
    }

    /** Returns whether a false value means that a row is not this case. */
    boolean isFlag(Source source) {
        return record.columns.isEmpty() && source.family() == Family.BOOLEAN;
    }

    @Override
    Field field() {
        return record.columns.isEmpty() ? Field.of(Kind.BOOL.format) : record.field();
    }

    @Override
    OutputColumn column(Slot slot) {
        return record.columns.isEmpty() ? super.column(slot) : record.column(slot);
    }

    @Override
    Sink<T> sink(OutputColumn column) {
        return column instanceof NumberColumn flags
                ? orNull(column, (row, value) -> flags.setBoolean(row, true))
                : record.sink(column);
    }

    @Override
    Decoder<T> decoder(Source source) {
        if (isFlag(source)) {
            return Binding.byName(record.columns, source).decoder(record.access);
        }
        boolean bare = record.columns.size() == 1
                && (source.family() != Family.STRUCT || ColumnSpec.find(record.columns, source)[0] == Names.MISSING);
        boolean optionalMember = bare
                && source.family() == Family.STRUCT
                && record.columns.getFirst().mayBeMissing();
        return bare && !optionalMember
                ? Binding.whole(record.columns, source).decoder(record.access)
                : record.decoder(source);
    }
}
