package dev.arrowsmith.internal.error;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;

/** Names the place of a fault. */
@FunctionalInterface
public interface FaultLocator {

    ArrowException error(Code code, long row, String problem);

    /** Returns the error for a fault of the whole column. */
    default ArrowException error(Code code, String problem) {
        return error(code, Failures.NO_ROW, problem);
    }
}
