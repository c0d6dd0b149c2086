package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Binaries;
import dev.arrowsmith.internal.read.Decimals;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Temporals;
import dev.arrowsmith.internal.read.Texts;
import dev.arrowsmith.internal.read.Timestamps;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.BytesColumn;
import dev.arrowsmith.internal.write.DecimalColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.TimeColumn;
import dev.arrowsmith.spi.Sink;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.UUID;

/**
 * The table of the JDK's value types: for each, how it is written and what it reads.
 *
 * @param <T> the Java type
 */
public final class ScalarConversion<T> extends Conversion<T> {
    private final ScalarType type;
    private final Field field;
    private final RoundingMode rounding;

    /** Stores a type as a field. Only a {@code BigDecimal} is ever rounded. */
    public ScalarConversion(ScalarType type, Field field, RoundingMode rounding) {
        this.type = type;
        this.field = field;
        this.rounding = rounding;
    }

    @Override
    Field field() {
        return field;
    }

    @Override
    OutputColumn column(Slot slot) {
        return type == ScalarType.BIG_DECIMAL ? new DecimalColumn(slot, field.type(), rounding) : super.column(slot);
    }

    @Override
    @SuppressWarnings("unchecked") // Each line of the table is for the type that T stands for.
    Sink<T> sink(OutputColumn column) {
        return (Sink<T>)
                switch (type) {
                    case STRING, BIG_DECIMAL -> column;
                    case BINARY -> orNull(column, ((BytesColumn) column)::setBytes);
                    case UUID -> orNull(column, ((BytesColumn) column)::setUuid);
                    case BIG_INTEGER -> orNull(column, ((DecimalColumn) column)::setInteger);
                    case DATE -> (Sink<LocalDate>) ((TimeColumn) column)::setDate;
                    case TIME -> orNull(column, ((TimeColumn) column)::setTime);
                    case DURATION -> orNull(column, ((TimeColumn) column)::setDuration);
                    case INSTANT -> (Sink<Instant>) ((TimeColumn) column)::setInstant;
                    case LOCAL_DATE_TIME -> (Sink<LocalDateTime>) ((TimeColumn) column)::setLocal;
                    case OFFSET_DATE_TIME -> orNull(column, ((TimeColumn) column)::setOffset);
                    case ZONED_DATE_TIME -> orNull(column, ((TimeColumn) column)::setZoned);
                    case INTERVAL -> orNull(column, ((TimeColumn) column)::setInterval);
                    case VOID -> (Sink<Void>) (row, nothing) -> column.setNull(row);
                };
    }

    @Override
    @SuppressWarnings("unchecked") // Each line of the table is for the type that T stands for.
    Decoder<T> decoder(Source source) {
        return (Decoder<T>)
                switch (type) {
                    case STRING -> Texts.strings(source);
                    case BINARY -> Binaries.bytes(source, field.type());
                    case UUID -> Binaries.uuids(source);
                    case BIG_DECIMAL ->
                        Decimals.decimals(source, field.type().decimal().scale());
                    case BIG_INTEGER -> Decimals.integers(source);
                    case DATE -> Temporals.dates(source);
                    case TIME -> Temporals.times(source);
                    case DURATION -> Temporals.durations(source);
                    case INSTANT -> Timestamps.instants(source);
                    case LOCAL_DATE_TIME -> Timestamps.local(source, "LocalDateTime");
                    case OFFSET_DATE_TIME ->
                        Timestamps.zoned(source, zone(), "OffsetDateTime", OffsetDateTime::ofInstant);
                    case ZONED_DATE_TIME -> Timestamps.zoned(source, zone(), "ZonedDateTime", ZonedDateTime::ofInstant);
                    case INTERVAL -> Temporals.intervals(source);
                    case VOID -> source.mismatch("Void", "nulls alone");
                };
    }

    private String zone() {
        return field.type().clock().zone();
    }

    @Override
    boolean isImmutable() {
        return type != ScalarType.BINARY;
    }

    @Override
    boolean readsBytes() {
        return type == ScalarType.BINARY;
    }

    @Override
    boolean keepsApart() {
        return switch (type) {
            case STRING, UUID, DATE, BIG_INTEGER, INTERVAL -> true;
            case TIME, DURATION, INSTANT, LOCAL_DATE_TIME ->
                field.type().clock().ticksPerSecond() == Temporals.NANOS_PER_SECOND;
            case BINARY, BIG_DECIMAL, OFFSET_DATE_TIME, ZONED_DATE_TIME, VOID -> false;
        };
    }
}
