package dev.arrowsmith.spi;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;

/**
 * Thrown by a generated conversion that cannot carry a value. The loop around it catches it, so a user gets an
 * {@link ArrowException} with the column and row in its place.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kind of fault. */
    private final Code code;

    /** Creates a refusal whose {@code problem} says what was found, and why it cannot be carried. */
    public Refusal(Code code, String problem) {
        super(problem);
        this.code = code;
    }

    /** Creates a refusal that another exception led to. */
    public Refusal(Code code, String problem, Throwable cause) {
        super(problem, cause);
        this.code = code;
    }

    /** Returns the kind of fault. */
    public Code code() {
        return code;
    }
}
