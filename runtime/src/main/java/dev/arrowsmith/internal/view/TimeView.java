package dev.arrowsmith.internal.view;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Loans;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.Mismatch;
import dev.arrowsmith.internal.convert.ScalarRules;
import dev.arrowsmith.internal.convert.Temporals;
import dev.arrowsmith.internal.convert.ValueRule;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Decoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates, times, timestamps or durations.
 *
 * @param <T> the Java type of a value
 */
public final class TimeView<T> extends ObjectView<T> implements ColumnView.OfTime<T> {
    private static final long NANOS_PER_DAY = Temporals.SECONDS_PER_DAY * Temporals.NANOS_PER_SECOND;

    private final Field declared;
    private final long nanosPerTick;
    private volatile @Nullable Int64Rank1 ticks;

    /** Views a column. */
    public TimeView(ViewedColumn column, Function<ColumnReader, Decoder<T>> decoders) {
        super(column, decoders);
        this.declared = column.match().declared().field();
        this.nanosPerTick = declared.type().family() == Family.DATE ? NANOS_PER_DAY : nanosPerTick(declared.type());
    }

    /** Returns 0 for a type that does not count ticks. */
    private static long nanosPerTick(DataType type) {
        if (type.family() == Family.DATE) {
            return type.width() == Integer.BYTES ? NANOS_PER_DAY : NANOS_PER_DAY / Temporals.MILLIS_PER_DAY;
        }
        return type.detail() instanceof DataType.Clock clock ? Temporals.NANOS_PER_SECOND / clock.ticksPerSecond() : 0;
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
            DataType type = column.match().type();
            ValueRule<?> objects = ScalarRules.of(requireNonNull(ScalarRules.naturalType(declared)), column.match());
            long stored = objects instanceof Mismatch<?> ? 0 : nanosPerTick(type);
            boolean sameBits = type.width() == Long.BYTES && stored == nanosPerTick;
            opened = (Int64Rank1) Loans.vector(scope.read(() -> {
                if (sameBits && type.family() == Family.TIME) {
                    requireWithinDay();
                }
                return PrimitiveColumns.of(column, Primitive.LONG, sameBits, (rows, values) -> {
                    for (int i = 0; i < rows.count(); i++) {
                        if (!rows.isNull(i)) {
                            values[i] = stored == 0
                                    ? ofObject(rows.node(), rows.row(i), objects)
                                    : rescaled(rows.node(), rows.row(i), stored);
                        }
                    }
                });
            }));
            ticks = opened;
        }
        return opened;
    }

    private void requireWithinDay() {
        Expansion.requireConvertible(column.rows().node(), column.rows().length());
        ViewRows present = column.rows().present();
        for (long i = 0; i < present.length(); i++) {
            if (present.row(i) != ViewRows.HIDDEN) {
                Temporals.ticksWithinDay(present.node(), present.row(i));
            }
        }
    }

    private long rescaled(ArrayNode node, long row, long storedNanos) {
        long value = switch (node.type().family()) {
            case TIME -> Temporals.ticksWithinDay(node, row);
            case DATE -> storedNanos == NANOS_PER_DAY ? node.integer(row) : Temporals.wholeDayMillis(node, row);
            default -> node.integer(row);
        };
        long factor = storedNanos / nanosPerTick;
        long divisor = nanosPerTick / storedNanos;
        long result = factor > 0 ? value * factor : value / divisor;
        if (factor > 0 ? Math.multiplyHigh(value, factor) != result >> 63 : value % divisor != 0) {
            throw inexact(node, row, value + " as " + FieldText.brief(node.field()));
        }
        return result;
    }

    /** Reads text, intervals and whatever else an import reads as a time. */
    private long ofObject(ArrayNode node, long row, ValueRule<?> rule) {
        Object time = rule.read(node, row);
        try {
            Duration since = sinceOrigin(time);
            Duration tick = Duration.ofNanos(nanosPerTick);
            long count = since.dividedBy(tick);
            if (tick.multipliedBy(count).equals(since)) {
                return count;
            }
        } catch (ArithmeticException tooLarge) {
            // Refused below, as a fraction is.
        }
        throw inexact(node, row, time);
    }

    private static Duration sinceOrigin(Object time) {
        return switch (time) {
            case Duration duration -> duration;
            case LocalDate date -> Duration.ofDays(date.toEpochDay());
            case LocalTime clock -> Duration.ofNanos(clock.toNanoOfDay());
            case LocalDateTime local -> sinceOrigin(local.toInstant(ZoneOffset.UTC));
            default -> Duration.between(Instant.EPOCH, (Instant) time);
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
