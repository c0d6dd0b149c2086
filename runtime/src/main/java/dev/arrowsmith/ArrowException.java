package dev.arrowsmith;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Data or a peer broke a rule. The message names the column and row, what was found and what was expected. */
public final class ArrowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kind of fault. */
    public enum Code {
        /** The host is big-endian. */
        ENDIAN,
        /** Memory ran out, or a limit on size was passed. */
        ALLOC,
        /** A column has the wrong type, or is missing or ambiguous. */
        TYPE,
        /** Ranks, dimensions or lengths disagree. */
        SHAPE,
        /** The object is already released, or a handle is stale. */
        STATE,
        /** An offset or index is negative, decreasing or out of range. */
        OFFSET,
        /** A buffer or child count is wrong, a matrix is ragged, or a format or metadata is malformed. */
        LAYOUT,
        /** A value is null where none is allowed, or a required pointer is missing. */
        NULL,
        /** The target cannot hold a value exactly. */
        VALUE,
        /** The other side of a stream or connection failed. */
        STREAM
    }

    /** The kind of fault. */
    private final Code code;

    /** The path of the column at fault. */
    private final @Nullable String column;

    /** The row at fault. */
    private final @Nullable Long row;

    /** Creates an exception with no cause and no place. */
    public ArrowException(Code code, String message) {
        super(message);
        this.code = requireNonNull(code, "code");
        this.column = null;
        this.row = null;
    }

    /** Creates an exception that {@code cause} led to. If that is an {@code ArrowException}, its place is kept. */
    public ArrowException(Code code, String message, Throwable cause) {
        super(message, cause);
        this.code = requireNonNull(code, "code");
        this.column = cause instanceof ArrowException placed ? placed.column : null;
        this.row = cause instanceof ArrowException placed ? placed.row : null;
    }

    /**
     * Creates an exception whose message is the place of a fault, and then the problem.
     *
     * @param column the column's path, or an empty one for the data as a whole
     * @param row the row, or -1 for a fault of a whole column
     */
    public ArrowException(Code code, String column, long row, String problem) {
        super(place(column, row) + ": " + problem);
        this.code = requireNonNull(code, "code");
        this.column = column.isEmpty() ? null : column;
        this.row = row < 0 ? null : row;
    }

    private static String place(String column, long row) {
        if (column.isEmpty()) {
            return row < 0 ? "The data" : "Row " + row;
        }
        return "Column '" + column + (row < 0 ? "'" : "', row " + row);
    }

    /** Returns the kind of fault. */
    public Code code() {
        return code;
    }

    /** Returns the path that the message shows, such as {@code legs[2].quantity}, if a column is at fault. */
    public Optional<String> column() {
        return Optional.ofNullable(column);
    }

    /** Returns the row that the message shows, counted from 0, if a row is at fault. */
    public OptionalLong row() {
        return row == null ? OptionalLong.empty() : OptionalLong.of(row);
    }
}
