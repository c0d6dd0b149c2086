package dev.arrowsmith.spi.codec;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.spi.Refusal;

/** Gives a failure of generated or user code the column and row that it happened in. */
public final class Places {
    private Places() {}

    /** Returns the error for a value that an export refused. */
    public static ArrowException of(Refusal refusal, ColumnBuilder column, int i) {
        return column.error(refusal.code(), i, String.valueOf(refusal.getMessage()));
    }

    /** Returns the error for a value that an import refused, or the user's own exception with its place attached. */
    public static RuntimeException of(RuntimeException failure, ColumnReader column, int i) {
        if (failure instanceof Refusal refusal) {
            ArrowException error = column.error(refusal.code(), i, String.valueOf(refusal.getMessage()));
            error.initCause(refusal.getCause());
            return error;
        }
        if (Failures.placeOf(failure) == null) {
            failure.addSuppressed(column.error(Code.VALUE, i, "its constructor or adapter threw"));
        }
        return failure;
    }
}
