package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.DoubleBuilder;
import dev.arrowsmith.column.LongBuilder;
import dev.arrowsmith.column.TextBuilder;
import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** Copies one of a result's columns to its builder, row by row. */
final class ColumnCopy {
    /** The class of SQL states that blame a value. */
    private static final String DATA_EXCEPTION = "22";

    private final Dialect dialect;
    private final int column;
    private final SqlType type;
    private final ColumnBuilder builder;

    // The commonest kinds go straight from getter to setter, with no box. One of these at most is there.
    private final @Nullable LongBuilder longs;
    private final @Nullable DoubleBuilder doubles;
    private final @Nullable TextBuilder strings;

    ColumnCopy(Dialect dialect, int column, SqlType type, ColumnBuilder builder) {
        this.dialect = dialect;
        this.column = column;
        this.type = type;
        this.builder = builder;
        Kind certain = dialect.hasTypedColumns() ? type.kind() : Kind.ANY;
        this.longs = certain == Kind.SIGNED ? builder.asLongs() : null;
        this.doubles = certain == Kind.DOUBLE ? builder.asDoubles() : null;
        this.strings = certain == Kind.TEXT ? builder.asStrings() : null;
    }

    /** Sets the builder's open row to the result's current one, and returns the value's weight. */
    long copy(ResultSet row, int i) {
        try {
            return transfer(row, i);
        } catch (Refusal e) {
            throw builder.error(e.code, i, e.problem);
        } catch (SQLException | DateTimeException | IllegalArgumentException e) {
            boolean blamesValue = !(e instanceof SQLException failure)
                    || requireNonNullElse(failure.getSQLState(), "").startsWith(DATA_EXCEPTION);
            ArrowException error = builder.error(
                    blamesValue ? Code.VALUE : Code.STREAM,
                    i,
                    "the driver cannot read this " + type.name() + ": " + e.getMessage());
            error.initCause(e);
            throw error;
        }
    }

    /** A row that is left unset is null. */
    private long transfer(ResultSet row, int i) throws SQLException {
        if (longs != null) {
            long number = row.getLong(column);
            if (!row.wasNull()) {
                longs.set(i, number);
            }
            return Values.SCALAR_BYTES;
        }
        if (doubles != null) {
            double number = row.getDouble(column);
            if (!row.wasNull()) {
                doubles.set(i, number);
            }
            return Values.SCALAR_BYTES;
        }
        if (strings != null) {
            String text = row.getString(column);
            strings.set(i, text);
            return Values.weight(text, type);
        }
        Object value = dialect.get(row, column, type);
        builder.set(i, value);
        return Values.weight(value, type);
    }
}
