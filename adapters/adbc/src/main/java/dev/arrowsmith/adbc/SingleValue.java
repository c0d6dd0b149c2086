package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.batch.ScalarFields;
import dev.arrowsmith.column.RootReader;
import dev.arrowsmith.column.ValueReader;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a result of one row and one column. */
final class SingleValue<T> {
    private final Class<T> type;
    private final Field declared;

    SingleValue(Class<T> type) {
        this.type = type;
        this.declared = (Field) ScalarFields.of(type);
    }

    /** Takes the result over. */
    @Nullable
    T readFrom(ArrowStream result) {
        try (result) {
            List<ArrowField> columns = result.field().children();
            if (columns.size() != 1) {
                throw wrongSize(columns.size() + " columns");
            }
            T value = null;
            long rows = 0;
            for (ArrowData batch = result.next(); batch != null; batch = result.next()) {
                try (ImportedArray array = NativeData.takeOver(batch)) {
                    ArrayNode column = array.open().child(0);
                    rows += column.length();
                    if (rows > 1) {
                        throw wrongSize("more than one row");
                    }
                    value = column.length() == 0 ? value : read(column);
                }
            }
            if (rows == 0) {
                throw wrongSize("no row");
            }
            return value;
        }
    }

    private @Nullable T read(ArrayNode column) {
        RootReader root = RootReader.ofColumn(Match.of(
                column.field(), Column.of(declared.format()), column.field().name()));
        ValueReader<T> values = root.column().as(type);
        root.load(column, 0, 1);
        return values.isNull(0) && !type.isPrimitive() ? null : values.get(0);
    }

    private static ArrowException wrongSize(String found) {
        return new ArrowException(Code.SHAPE, "The result has " + found + ", but a value is one row of one column");
    }
}
