package dev.arrowsmith.adbc.internal.batch;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a batch, as Java values. */
public record Row(List<@Nullable Object> values) {
    public static Row of(ArrayNode batch, long row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < batch.field().fields().size(); column++) {
            values.add(CellValues.read(batch.child(column), row));
        }
        return new Row(values);
    }

    public boolean isNull(int column) {
        return values.get(column) == null;
    }

    public String text(int column) {
        return String.valueOf(values.get(column));
    }

    public long number(int column) {
        return ((Number) requireNonNull(values.get(column))).longValue();
    }

    public boolean flag(int column) {
        return Boolean.TRUE.equals(values.get(column));
    }
}
