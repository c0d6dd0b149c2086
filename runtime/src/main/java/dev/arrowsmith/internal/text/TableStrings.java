package dev.arrowsmith.internal.text;

import dev.arrowsmith.StringColumn;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.mapping.WholeColumn;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.Slot;
import java.util.function.Function;

/** A {@link StringColumn} as a column of an {@code @ArrowTable}. It is never the value of one row. */
public final class TableStrings implements WholeColumn<StringColumn> {
    /** Stores LargeUtf8. */
    public TableStrings() {}

    @Override
    public Field columnField(String name) {
        return NativeStringColumn.FIELD.named(name);
    }

    @Override
    public long rows(StringColumn column) {
        return column.size();
    }

    @Override
    public ArraySpec export(StringColumn column, long rows, Slot batch, String name) {
        try (Store store = ((NativeStringColumn) column).share()) {
            batch.buffers().borrow(store);
            return store.seal();
        }
    }

    @Override
    public Function<ArrayNode, StringColumn> columnReader(Source source) {
        return node -> NativeStringColumn.read(source, node);
    }
}
