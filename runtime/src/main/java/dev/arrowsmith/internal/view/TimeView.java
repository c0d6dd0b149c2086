package dev.arrowsmith.internal.view;

import static dev.arrowsmith.internal.read.Temporals.MILLIS_PER_DAY;
import static dev.arrowsmith.internal.read.Temporals.NANOS_PER_SECOND;
import static dev.arrowsmith.internal.read.Temporals.SECONDS_PER_DAY;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.Numbers;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Temporals;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Primitive;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates, times, timestamps or durations.
 *
 * @param <T> the Java type of a value
 */
public final class TimeView<T> extends ObjectView<T> implements ColumnView.OfTime<T> {
    private static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

    private final Function<PrimitiveColumn, Object> lender;
    private final Field declared;
    private final long nanosPerTick;
    private volatile @Nullable Int64Rank1 ticks;

    /** Views a column. {@code lender} makes a rank 1 class. */
    public TimeView(ViewedColumn<T> column, Function<PrimitiveColumn, Object> lender) {
        super(column);
        this.lender = lender;
        this.declared = column.mapping().field("");
        this.nanosPerTick = declared.type().family() == Family.DATE ? NANOS_PER_DAY : nanosPerTick(declared.type());
    }

    /** Returns 0 for a type that does not count ticks. */
    private static long nanosPerTick(DataType type) {
        if (type.family() == Family.DATE) {
            return type.width() == Integer.BYTES ? NANOS_PER_DAY : NANOS_PER_DAY / MILLIS_PER_DAY;
        }
        return type.detail() instanceof DataType.Clock clock ? NANOS_PER_SECOND / clock.ticksPerSecond() : 0;
    }

    @Override
    public Int64Rank1 ticks() {
        scope.requireOpen();
        Int64Rank1 known = ticks;
        return known != null ? known : openTicks();
    }

    private synchronized Int64Rank1 openTicks() {
        Int64Rank1 opened = ticks;
        if (opened == null) {
            Source source = column.source();
            Decoder<?> objects = column.mapping().stored().reader(source);
            long stored = source.isMismatched() ? 0 : nanosPerTick(source.type());
            opened = (Int64Rank1) lender.apply(scope.read(() -> {
                if (stored != 0) {
                    requireValid(source.type());
                }
                return PrimitiveColumns.of(
                        column,
                        Primitive.LONG,
                        /* sameBits= */ source.type().width() == Long.BYTES && stored == nanosPerTick,
                        (node, cells) -> stored == 0 ? ofObjects(node, cells, objects) : rescaled(node, cells));
            }));
            ticks = opened;
        }
        return opened;
    }

    /** Of the types that count ticks, a time of day and a date in milliseconds do not admit every number. */
    private void requireValid(DataType type) {
        boolean timeOfDay = type.family() == Family.TIME;
        if (!timeOfDay && (type.family() != Family.DATE || type.width() == Integer.BYTES)) {
            return;
        }
        Expansion.requireConvertible(column.rows().node(), column.rows().length());
        Selection present = column.rows().present();
        for (long i = 0; i < present.length(); i++) {
            long row = present.row(i);
            if (row == Selection.HIDDEN) {
                continue;
            }
            if (timeOfDay) {
                Temporals.requireWithinDay(present.node(), row, present.node().integer(row));
            } else {
                Temporals.requireWholeDay(present.node(), row, present.node().integer(row));
            }
        }
    }

    private long[] rescaled(ArrayNode node, Cells cells) {
        long[] values = Numbers.raw(node, cells);
        long factor = nanosPerTick(node.type()) / nanosPerTick;
        long divisor = nanosPerTick / nanosPerTick(node.type());
        for (int i = 0; i < cells.count(); i++) {
            long value = values[i];
            values[i] = factor > 0 ? value * factor : value / divisor;
            if (factor > 0 ? Math.multiplyHigh(value, factor) != values[i] >> 63 : value % divisor != 0) {
                throw inexact(node, cells.at(i), value + " as " + FieldText.brief(node.field()));
            }
        }
        return values;
    }

    /** Reads text, intervals and whatever else an import reads as a time. */
    private long[] ofObjects(ArrayNode node, Cells cells, Decoder<?> decoder) {
        List<?> times = decoder.decode(node, cells);
        long[] values = new long[cells.count()];
        for (int i = 0; i < values.length; i++) {
            try {
                Duration since = sinceOrigin(times.get(i));
                Duration tick = Duration.ofNanos(nanosPerTick);
                values[i] = since.dividedBy(tick);
                if (tick.multipliedBy(values[i]).equals(since)) {
                    continue;
                }
            } catch (ArithmeticException tooLarge) {
                // Refused below, as a fraction is.
            }
            throw inexact(node, cells.at(i), times.get(i));
        }
        return values;
    }

    private static Duration sinceOrigin(Object time) {
        return switch (time) {
            case Duration duration -> duration;
            case LocalDate date -> Duration.ofDays(date.toEpochDay());
            case LocalTime clock -> Duration.ofNanos(clock.toNanoOfDay());
            case LocalDateTime local -> sinceOrigin(local.toInstant(ZoneOffset.UTC));
            default -> Duration.between(Instant.EPOCH, Instant.from((TemporalAccessor) time));
        };
    }

    private ArrowException inexact(ArrayNode node, long row, Object value) {
        String problem = nanosPerTick == NANOS_PER_DAY
                ? "but a date is a whole day. Use LocalDateTime"
                : "which ticks in " + FieldText.brief(declared)
                        + " cannot hold exactly. Declare the producer's unit, or use get";
        return node.error(Code.VALUE, row, "found " + value + ", " + problem);
    }
}
