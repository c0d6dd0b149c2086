package dev.arrowsmith.spark;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.jspecify.annotations.Nullable;

/** Intervals of months, days and nanoseconds. */
final class IntervalVector extends ArrowVector {
    private final IntFunction<CalendarInterval> values;

    IntervalVector(DataType type, ArrayNode node, IntFunction<CalendarInterval> values) {
        super(type, node);
        this.values = values;
    }

    @Override
    public @Nullable CalendarInterval getInterval(int row) {
        return isNullAt(row) ? null : values.apply(row);
    }
}
