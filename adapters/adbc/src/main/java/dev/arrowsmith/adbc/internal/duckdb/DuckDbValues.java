package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.adbc.internal.batch.ColumnCheck;
import dev.arrowsmith.adbc.internal.batch.ColumnRule;
import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.adbc.internal.session.Parameters;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The values that DuckDB or its driver would change. */
final class DuckDbValues extends ValueRules {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final String INFINITY = "the value is what DuckDB stores for infinity, which is no date or time";

    @Override
    public boolean bindsUntypedNulls() {
        return true;
    }

    /** One text is cast to whatever it meets, but a list must have the right type. */
    @Override
    public Object parameter(Object value) {
        return value instanceof UUID
                ? spell(value)
                : requireNonNull(Parameters.map(value, part -> part instanceof Enum<?> ? spell(part) : part));
    }

    @Override
    public ColumnRule writing(Field parent, Field column) {
        Field values = column.dictionary();
        if (values != null) {
            // DuckDB fails on lists of such text that are all empty, and stores the indices if their size is fixed.
            return parent.type().isList() && values.type().family() == Family.TEXT
                    ? ColumnRule.convert(column, "U", text -> text)
                    : ColumnRule.keep(column);
        }
        if (column.type().layout() == Layout.SPARSE_UNION) {
            // DuckDB takes a type id for the position of its case.
            return ColumnRule.numberCases(column);
        }
        return ColumnRule.keep(column)
                .checking(
                        switch (column.type().family()) {
                            case DURATION, INTERVAL -> ColumnCheck.wholeMicroseconds(column, "DuckDB");
                            case MAP -> new RepeatedKeys();
                            default -> finite(column);
                        });
    }

    @Override
    public ColumnRule reading(Field parent, Field column) {
        return ColumnRule.keep(column)
                .checking(
                        column.format().equals("tin")
                                ? ColumnCheck.ofBits(
                                        nanos -> nanos % 1000 != 0,
                                        "the interval's time passes 292 years, and the driver has garbled it")
                                : finite(column));
    }

    private static @Nullable ColumnCheck finite(Field column) {
        if (column.type().family() == Family.TIMESTAMP) {
            return ColumnCheck.ofBits(ticks -> Math.abs(ticks) == Long.MAX_VALUE, INFINITY);
        }
        long ticksPerDay = column.format().equals("tdD") ? 1 : MILLIS_PER_DAY;
        long infinite = Integer.MAX_VALUE * ticksPerDay;
        return column.type().family() == Family.DATE
                ? ColumnCheck.ofBits(ticks -> ticks >= infinite || ticks <= -infinite, INFINITY)
                : null;
    }
}
