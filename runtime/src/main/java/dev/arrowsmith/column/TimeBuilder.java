package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Temporals;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.spi.Column;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Sets the values of a column of dates, times, timestamps or durations. A value is floored to the column's unit, and one of
 * another type than the column's is {@code TYPE}. Each setter also takes null.
 */
@SuppressWarnings("exports")
public final class TimeBuilder extends WordBuilder {
    private final Family family;
    private final boolean zoned;
    private final long ticksPerSecond;
    private final int nanosPerTick;

    TimeBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        DataType type = column.field().type();
        this.family = type.family();
        this.zoned = family == Family.TIMESTAMP && !type.clock().zone().isEmpty();
        this.ticksPerSecond = family == Family.DATE ? 1 : type.clock().ticksPerSecond();
        this.nanosPerTick = (int) (Temporals.NANOS_PER_SECOND / ticksPerSecond);
    }

    /** Sets a row of dates. */
    public void set(int i, @Nullable LocalDate value) {
        if (value == null) {
            setNull(i);
        } else {
            openFor(i, family == Family.DATE, value);
            putDay(i, value.toEpochDay());
        }
    }

    /** Sets a row of times of day. */
    public void set(int i, @Nullable LocalTime value) {
        if (value == null) {
            setNull(i);
        } else {
            openFor(i, family == Family.TIME, value);
            put(i, value.toNanoOfDay() / nanosPerTick);
        }
    }

    /** Sets a row of durations. */
    @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // These are the floored seconds that getNano() follows.
    public void set(int i, @Nullable Duration value) {
        if (value == null) {
            setNull(i);
        } else {
            openFor(i, family == Family.DURATION, value);
            putSeconds(i, value.getSeconds(), value.getNano(), value);
        }
    }

    /** Sets a row of timestamps with a zone. */
    public void set(int i, @Nullable Instant value) {
        if (value == null) {
            setNull(i);
        } else {
            openFor(i, zoned, value);
            putSeconds(i, value.getEpochSecond(), value.getNano(), value);
        }
    }

    /** Sets a row of timestamps with no zone. */
    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds come from toEpochSecond().
    public void set(int i, @Nullable LocalDateTime value) {
        if (value == null) {
            setNull(i);
        } else {
            openFor(i, family == Family.TIMESTAMP && !zoned, value);
            putSeconds(i, value.toEpochSecond(ZoneOffset.UTC), value.getNano(), value);
        }
    }

    /**
     * Sets a row to a count of the column's unit, or of days for a date.
     *
     * @throws ArrowException {@code VALUE} if the column cannot hold it, or a time lies outside its day
     */
    public void setTicks(int i, long ticks) {
        open(i);
        if (family == Family.DATE) {
            putDay(i, ticks);
        } else if (family == Family.TIME && (ticks < 0 || ticks >= Temporals.SECONDS_PER_DAY * ticksPerSecond)) {
            throw error(
                    Code.VALUE,
                    i,
                    "found " + ticks + ", which is no time of day in " + FieldText.brief(column.field()));
        } else {
            put(i, ticks);
        }
    }

    @Override
    void setValue(int i, Object value) {
        switch (value) {
            case LocalDate date -> set(i, date);
            case LocalTime time -> set(i, time);
            case Duration duration -> set(i, duration);
            case Instant instant -> set(i, instant);
            case LocalDateTime local -> set(i, local);
            case OffsetDateTime time when zoned -> putSeconds(i, time.toEpochSecond(), time.getNano(), time);
            case ZonedDateTime time when zoned -> putSeconds(i, time.toEpochSecond(), time.getNano(), time);
            default -> throw wrongType(i, value);
        }
    }

    private void openFor(int i, boolean suits, Object value) {
        open(i);
        if (!suits) {
            throw wrongType(i, value);
        }
    }

    private void putDay(int i, long day) {
        if (width == Integer.BYTES && day == (int) day) {
            put(i, day);
            return;
        }
        long first = width == Integer.BYTES ? Integer.MIN_VALUE : Long.MIN_VALUE / Temporals.MILLIS_PER_DAY;
        long last = width == Integer.BYTES ? Integer.MAX_VALUE : Long.MAX_VALUE / Temporals.MILLIS_PER_DAY;
        if (day < first || day > last) {
            boolean isDate = day >= LocalDate.MIN.toEpochDay() && day <= LocalDate.MAX.toEpochDay();
            throw error(
                    Code.VALUE,
                    i,
                    "found " + (isDate ? LocalDate.ofEpochDay(day) : "the day " + day) + ", but "
                            + FieldText.brief(column.field()) + " holds " + LocalDate.ofEpochDay(first) + " to "
                            + LocalDate.ofEpochDay(last));
        }
        put(i, day * Temporals.MILLIS_PER_DAY);
    }

    /** Puts seconds, and the nanoseconds after them. {@code value} is for the error. */
    private void putSeconds(int i, long seconds, int nanos, Object value) {
        long fraction = nanosPerTick == 1 ? nanos : nanos / nanosPerTick;
        // The least timestamp's whole seconds overflow on their own, so a negative one counts back from the next.
        long carry = seconds >>> 63;
        try {
            put(
                    i,
                    Math.addExact(
                            Math.multiplyExact(seconds + carry, ticksPerSecond), fraction - carry * ticksPerSecond));
        } catch (ArithmeticException e) {
            throw error(
                    Code.VALUE, i, "found " + value + ", which 64 bits cannot hold in this unit. Set a coarser unit");
        }
    }
}
