package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.batch.JavaRows;
import dev.arrowsmith.adbc.internal.batch.ScalarMappings;
import dev.arrowsmith.spi.Mapping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a result of one row and one column. */
final class SingleValue<T> {
    private final Mapping<?> mapping;

    SingleValue(Class<T> type) {
        this.mapping = ScalarMappings.of(type);
    }

    /** Takes the result over. */
    @SuppressWarnings("unchecked") // The mapping is that of T. Class.cast would refuse the box of a primitive type.
    @Nullable
    T readFrom(ArrowStream result) {
        try (result) {
            List<ArrowField> columns = result.field().children();
            if (columns.size() != 1) {
                throw wrongSize(columns.size() + " columns");
            }
            ArrowCodec<List<@Nullable Object>> codec =
                    new JavaRows().add(columns.getFirst().name(), mapping).codec();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (ArrowData batch = result.next(); batch != null; batch = result.next()) {
                if (rows.size() + batch.length() > 1) {
                    batch.close();
                    throw wrongSize("more than one row");
                }
                rows.addAll(codec.importRows(batch));
            }
            if (rows.isEmpty()) {
                throw wrongSize("no row");
            }
            return (T) rows.getFirst().getFirst();
        }
    }

    private static ArrowException wrongSize(String found) {
        return new ArrowException(Code.SHAPE, "The result has " + found + ", but a value is one row of one column");
    }
}
