package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.StructColumn;
import dev.arrowsmith.spi.Encoder;
import dev.arrowsmith.spi.RecordAccess;
import dev.arrowsmith.spi.Sink;
import java.util.ArrayList;
import java.util.List;

/**
 * A record, as a struct.
 *
 * @param <T> the record
 */
public final class RecordConversion<T> extends Conversion<T> {
    final RecordAccess<T> access;
    final List<ColumnSpec<?>> columns;

    /** Wraps a record's generated access. */
    public RecordConversion(RecordAccess<T> access) {
        this.access = access;
        this.columns = ColumnSpec.all(access.columns());
    }

    static Field struct(List<ColumnSpec<?>> columns) {
        List<Field> fields = new ArrayList<>(columns.size());
        for (ColumnSpec<?> column : columns) {
            fields.add(column.field());
        }
        return Field.of("+s", fields);
    }

    static StructColumn struct(List<ColumnSpec<?>> columns, Slot slot) {
        List<OutputColumn> members = new ArrayList<>(columns.size());
        for (ColumnSpec<?> column : columns) {
            TypeMapping<?> mapping = column.mapping();
            members.add(mapping.conversion().column(slot.member(column.name(), mapping.admitsNull())));
        }
        return new StructColumn(slot, members);
    }

    @Override
    public Field field() {
        return struct(columns).withMetadata(Metadata.NONE.withEntries(access.metadata()));
    }

    @Override
    public OutputColumn column(Slot slot) {
        return struct(columns, slot);
    }

    ColumnSinks members(OutputColumn column) {
        return new ColumnSinks(columns, ((StructColumn) column).members(), column);
    }

    /** Returns the generated encoder for a column that {@link #column} made. */
    public Encoder<T> encoder(OutputColumn column) {
        return access.encoder(members(column));
    }

    @Override
    Sink<T> sink(OutputColumn column) {
        return orNull(column, encoder(column)::set);
    }

    /** Matches the columns with a struct's children. */
    public Binding bind(Source source) {
        source.requireStruct("a record");
        return Binding.byName(columns, source);
    }

    @Override
    Decoder<T> decoder(Source source) {
        return source.family() == Family.STRUCT
                ? bind(source).decoder(access)
                : source.mismatch("a record", "a struct");
    }

    @Override
    boolean keepsApart() {
        return columns.stream().allMatch(column -> column.mapping().conversion().keepsApart());
    }
}
