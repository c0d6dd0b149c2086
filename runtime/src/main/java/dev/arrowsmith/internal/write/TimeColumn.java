package dev.arrowsmith.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** Builds an array of dates, times, durations, timestamps or intervals. A value is floored to the unit. */
public final class TimeColumn extends FixedColumn {
    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final Field field;
    private final long ticksPerSecond;
    private final int nanosPerTick;

    TimeColumn(Slot slot, Field field) {
        super(slot, field.type().width());
        this.field = field;
        this.ticksPerSecond = field.type().detail() instanceof DataType.Clock clock ? clock.ticksPerSecond() : 1;
        this.nanosPerTick = (int) (NANOS_PER_SECOND / ticksPerSecond);
    }

    /** Writes a count of the column's own unit. */
    public void setTicks(long row, long ticks) {
        values.putInteger(row, width, ticks);
    }

    public void setDate(long row, @Nullable LocalDate value) {
        if (value == null) {
            setNull(row);
            return;
        }
        long day = value.toEpochDay();
        if (width == Integer.BYTES && day == (int) day) {
            values.putInt(row, (int) day);
        } else if (width == Long.BYTES && Math.abs(day) <= Long.MAX_VALUE / MILLIS_PER_DAY) {
            values.putLong(row, day * MILLIS_PER_DAY);
        } else {
            throw outOfRange(row, value);
        }
    }

    private ArrowException outOfRange(long row, LocalDate value) {
        long first = width == Integer.BYTES ? Integer.MIN_VALUE : Long.MIN_VALUE / MILLIS_PER_DAY;
        long last = width == Integer.BYTES ? Integer.MAX_VALUE : Long.MAX_VALUE / MILLIS_PER_DAY;
        return error(
                Code.VALUE,
                row,
                "found " + value + ", but " + FieldText.brief(field) + " holds " + LocalDate.ofEpochDay(first) + " to "
                        + LocalDate.ofEpochDay(last));
    }

    public void setTime(long row, LocalTime value) {
        setTicks(row, value.toNanoOfDay() / nanosPerTick);
    }

    @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // These are the floored seconds that getNano() follows.
    public void setDuration(long row, Duration value) {
        setSeconds(row, value.getSeconds(), value.getNano(), value);
    }

    public void setInstant(long row, @Nullable Instant value) {
        if (value == null) {
            setNull(row);
        } else {
            setSeconds(row, value.getEpochSecond(), value.getNano(), value);
        }
    }

    /** Writes the wall clock as if it were UTC. */
    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds come from toEpochSecond().
    public void setLocal(long row, @Nullable LocalDateTime value) {
        if (value == null) {
            setNull(row);
        } else {
            setSeconds(row, value.toEpochSecond(ZoneOffset.UTC), value.getNano(), value);
        }
    }

    public void setOffset(long row, OffsetDateTime value) {
        setSeconds(row, value.toEpochSecond(), value.getNano(), value);
    }

    public void setZoned(long row, ZonedDateTime value) {
        setSeconds(row, value.toEpochSecond(), value.getNano(), value);
    }

    /** Writes seconds, and the nanoseconds after them. {@code value} is for the error. */
    private void setSeconds(long row, long seconds, int nanos, Object value) {
        long fraction = nanosPerTick == 1 ? nanos : nanos / nanosPerTick;
        // The least timestamp's whole seconds overflow on their own, so a negative one counts back from the next.
        long carry = seconds >>> 63;
        long ticks;
        try {
            ticks = Math.addExact(
                    Math.multiplyExact(seconds + carry, ticksPerSecond), fraction - carry * ticksPerSecond);
        } catch (ArithmeticException e) {
            throw error(
                    Code.VALUE, row, "found " + value + ", which 64 bits cannot hold in this unit. Set a coarser unit");
        }
        values.putLong(row, ticks);
    }

    /** Writes to a column of the format {@code tin}. */
    public void setInterval(long row, ArrowInterval value) {
        values.putInt(4 * row, value.months());
        values.putInt(4 * row + 1, value.days());
        values.putLong(2 * row + 1, value.nanos());
    }
}
