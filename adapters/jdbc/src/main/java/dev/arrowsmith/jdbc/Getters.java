package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads each kind of value by the getter that keeps it exact. Those of {@code java.sql}'s dates use the JVM's zone. */
final class Getters {
    /** An array's result has the index first. */
    private static final int ELEMENT = 2;

    private static final int NANOS_PER_MICRO = 1000;

    private Getters() {}

    static @Nullable Object get(Dialect dialect, ResultSet row, int column, SqlType type) throws SQLException {
        return switch (type.kind()) {
            case NULL -> row.getObject(column);
            case BOOLEAN -> orNull(row.getBoolean(column), row);
            case SIGNED, YEAR -> orNull(row.getLong(column), row);
            case UNSIGNED -> row.getBigDecimal(column);
            case FLOAT -> orNull(row.getFloat(column), row);
            case DOUBLE -> orNull(row.getDouble(column), row);
            case DECIMAL, NUMBER -> type.isWideDecimal() ? row.getString(column) : row.getBigDecimal(column);
            case TEXT, PADDED_TEXT, TRIMMED_TEXT, ENUM, JSON -> row.getString(column);
            case BYTES, PADDED_BYTES -> row.getBytes(column);
            case GUID -> row.getObject(column, UUID.class);
            case DATE -> finite(row.getObject(column, LocalDate.class));
            case TIME -> exact(row.getObject(column, LocalTime.class), type);
            case OFFSET_TIME -> {
                OffsetTime time = row.getObject(column, OffsetTime.class);
                exact(time == null ? null : time.toLocalTime(), type);
                yield time == null ? null : DateTimeFormatter.ISO_OFFSET_TIME.format(time);
            }
            case TIMESTAMP -> checked(row.getObject(column, LocalDateTime.class), type);
            case INSTANT, OFFSET_TIMESTAMP -> {
                OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
                checked(time == null ? null : time.toLocalDateTime(), type);
                yield time;
            }
            case ARRAY -> elements(dialect, row.getArray(column), requireNonNull(type.element()));
            case ANY, UNKNOWN -> throw new IllegalStateException(type.name() + " has no getter");
        };
    }

    private static @Nullable Object orNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }

    private static @Nullable LocalDateTime checked(@Nullable LocalDateTime time, SqlType type) {
        if (time != null) {
            finite(time.toLocalDate());
            exact(time.toLocalTime(), type);
        }
        return time;
    }

    /** Drivers give infinity as the greatest or least date that Java has. */
    private static @Nullable LocalDate finite(@Nullable LocalDate date) {
        if (date != null && Math.abs(date.getYear()) == LocalDate.MAX.getYear()) {
            throw new Refusal(Code.VALUE, "found infinity, which is no date. Select NULLIF of it, or cast it to text");
        }
        return date;
    }

    /** A builder would floor what is finer than its unit. Drivers also give 24:00 as the day's last nanosecond. */
    private static @Nullable LocalTime exact(@Nullable LocalTime time, SqlType type) {
        if (time != null && type.scale() <= SqlType.MICROS && time.toNanoOfDay() % NANOS_PER_MICRO != 0) {
            throw Refusal.of(time, "that stands for 24:00, or is finer than its column declares. Cast it to text");
        }
        return time;
    }

    private static @Nullable List<@Nullable Object> elements(Dialect dialect, @Nullable Array array, SqlType type)
            throws SQLException {
        if (array == null) {
            return null;
        }
        Cleanup free = array::free;
        try (free;
                ResultSet rows = array.getResultSet()) {
            List<@Nullable Object> elements = new ArrayList<>();
            while (rows.next()) {
                elements.add(dialect.get(rows, ELEMENT, type));
            }
            return elements;
        }
    }
}
