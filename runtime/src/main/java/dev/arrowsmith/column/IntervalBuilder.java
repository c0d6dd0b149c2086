package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.spi.Column;
import java.time.Period;
import org.jspecify.annotations.Nullable;

/** Builds intervals of months, of days and milliseconds, or of months, days and nanoseconds. */
final class IntervalBuilder extends WordBuilder {
    private static final int NANOS_PER_MILLI = 1_000_000;

    IntervalBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
    }

    @Override
    @SuppressWarnings("JavaPeriodGetDays") // The months are carried beside them.
    void setValue(int i, Object value) {
        if (value instanceof Period period) {
            long months = period.toTotalMonths();
            if (months != (int) months) {
                throw error(Code.VALUE, i, "found " + value + ", whose months pass an interval's 32 bits");
            }
            putInterval(i, new ArrowInterval((int) months, period.getDays(), 0));
        } else if (value instanceof ArrowInterval interval) {
            putInterval(i, interval);
        } else {
            throw wrongType(i, value);
        }
    }

    private void putInterval(int i, ArrowInterval value) {
        int millis = (int) (value.nanos() / NANOS_PER_MILLI);
        if (wordsPerRow > 1) {
            words[2 * i] = pair(value.months(), value.days());
            words[2 * i + 1] = value.nanos();
            size = i + 1;
        } else if (width == Integer.BYTES && value.days() == 0 && value.nanos() == 0) {
            put(i, value.months());
        } else if (width == Long.BYTES && value.months() == 0 && (long) millis * NANOS_PER_MILLI == value.nanos()) {
            put(i, pair(value.days(), millis));
        } else {
            throw error(
                    Code.VALUE, i, "found " + value + ", which " + FieldText.brief(column.field()) + " cannot hold");
        }
    }

    private static long pair(int first, int second) {
        return Integer.toUnsignedLong(first) | (long) second << Integer.SIZE;
    }
}
