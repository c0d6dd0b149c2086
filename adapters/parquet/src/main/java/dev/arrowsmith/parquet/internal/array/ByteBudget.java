package dev.arrowsmith.parquet.internal.array;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.error.Limits;

/** Bounds the memory of a conversion: one that would pass it starts again with half the rows. */
public final class ByteBudget {
    private static final long FOR_MANY_ROWS = 32 << 20;

    private final boolean oneRow;
    private double spent;

    /** A conversion of the first rows of some. It has no effect unless it returns. */
    public interface Conversion<T> {
        T run(int rows, ByteBudget budget);
    }

    private static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        Exceeded() {
            super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        }
    }

    private ByteBudget(boolean oneRow) {
        this.oneRow = oneRow;
    }

    /** Converts as many of the rows as fit, and at least one. */
    public static <T> T fit(int rows, Conversion<T> conversion) {
        for (int tried = rows; ; tried /= 2) {
            try {
                return conversion.run(tried, new ByteBudget(tried <= 1));
            } catch (Exceeded e) {
                // Half as many come next.
            }
        }
    }

    /** Returns whether one row may take so many bytes. */
    public static boolean allowsRow(double bytes) {
        return bytes <= Limits.JAVA_LENGTH && Limits.fitsHeap(2 * bytes);
    }

    /** Counts bytes before they are allocated. */
    public void spend(FaultLocator blame, double bytes) {
        spent += bytes;
        if (oneRow ? !allowsRow(spent) : spent > FOR_MANY_ROWS) {
            throw exceeded(blame.error(
                    Code.ALLOC, "one row needs " + (long) spent + " bytes, which is more than 2 GB or half the heap"));
        }
    }

    /** Returns what to throw if the rows are too many for any reason. */
    RuntimeException exceeded(ArrowException ifOneRow) {
        return oneRow ? ifOneRow : new Exceeded();
    }
}
