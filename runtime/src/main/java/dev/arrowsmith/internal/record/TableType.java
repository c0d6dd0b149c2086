package dev.arrowsmith.internal.record;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.mapping.ColumnSpec;
import dev.arrowsmith.internal.mapping.FlatRows;
import dev.arrowsmith.internal.mapping.ListConversion;
import dev.arrowsmith.internal.mapping.TypeMapping;
import dev.arrowsmith.internal.mapping.WholeColumn;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Values;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.internal.view.MissingColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.TableCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Moves a record of whole columns. */
public final class TableType implements TableCodec {
    private final List<ColumnSpec<?>> columns;
    private final List<String> metadata;
    /** It is made at first use, which keeps the user's enums out of the generated class's initializer. */
    private volatile @Nullable Field field;

    /** Wraps the generated columns. */
    public TableType(List<Column<?>> columns, List<String> metadata) {
        this.columns = ColumnSpec.all(columns);
        this.metadata = metadata;
    }

    @SuppressWarnings("unchecked") // Generated code passes each value in its own column's position.
    private static WholeColumn<Object> whole(ColumnSpec<?> column) {
        Object whole = column.declared() instanceof TypeMapping<?> lists ? lists.conversion() : column.declared();
        return (WholeColumn<Object>)
                (whole instanceof ListConversion<?, ?> lists && lists.fixedSize() != ListConversion.ANY_SIZE
                        ? new FlatRows<>(lists, column.name())
                        : whole);
    }

    @Override
    public Field field() {
        Field known = field;
        if (known == null) {
            List<Field> fields = new ArrayList<>();
            for (ColumnSpec<?> column : columns) {
                fields.add(column.described(whole(column).columnField(column.name())));
            }
            field = known = Field.of("+s", fields).withMetadata(Metadata.NONE.withEntries(metadata));
        }
        return known;
    }

    @Override
    public ArrowData export(@Nullable Object... values) {
        long rows = rows(values);
        try (BufferSet buffers = new BufferSet()) {
            Slot root = Slot.root(buffers, 0);
            ArraySpec[] specs = new ArraySpec[columns.size()];
            for (ColumnSpec<?> column : columns) {
                specs[column.index()] =
                        whole(column).export(requireNonNull(values[column.index()]), rows, root, column.name());
            }
            return NativeData.export(field(), ArraySpec.of(rows, 0, 0).withChildren(specs), buffers);
        }
    }

    private long rows(@Nullable Object[] values) {
        long rows = 0;
        for (ColumnSpec<?> column : columns) {
            Object value = values[column.index()];
            if (value == null) {
                throw Failures.at(
                        Code.NULL, column.name(), Failures.NO_ROW, "the whole column is null, but a table needs each");
            }
            long length = whole(column).rows(value);
            if (column.index() > 0 && length != rows) {
                throw Failures.unequalColumns(
                        column.name(), length, columns.getFirst().name(), rows);
            }
            rows = length;
        }
        return rows;
    }

    @Override
    public <T> T importTable(ArrowData data, Function<Values, T> constructor) {
        List<Object> values = new ArrayList<>();
        try {
            try (ImportedArray array = NativeData.takeOver(data)) {
                read(array, values);
            }
            return constructor.apply(new Values() {
                @Override
                @SuppressWarnings("unchecked") // The column's own mapping read the value.
                public <C> C get(Column<C> column) {
                    return (C) values.get(((ColumnSpec<C>) column).index());
                }
            });
        } catch (Throwable e) {
            for (Object value : values) {
                Failures.closeAfter(e, value instanceof AutoCloseable closeable ? closeable : null);
            }
            throw e;
        }
    }

    private void read(ImportedArray array, List<Object> values) {
        Source source = new Source(array.field(), "");
        source.requireStruct("a table");
        int[] children = ColumnSpec.require(columns, source);
        ArrayNode batch = array.open();
        BatchView.requireNoNullRows(batch);
        for (ColumnSpec<?> column : columns) {
            int child = children[column.index()];
            if (child != Names.MISSING) {
                values.add(whole(column).columnReader(source.child(child)).apply(batch.child(child)));
                continue;
            }
            try (ImportedArray nulls = MissingColumn.of(column.name(), batch.length())) {
                values.add(whole(column)
                        .columnReader(new Source(nulls.field(), column.name()))
                        .apply(nulls.open()));
            }
        }
    }
}
