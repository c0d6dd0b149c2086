package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Mismatch;
import dev.arrowsmith.internal.convert.Selection;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column as one Java type, by the index of a row in the current block. Any other index throws
 * {@link IndexOutOfBoundsException}.
 */
public abstract class TypedReader {
    final ColumnReader column;
    final Selection rows;

    /** Set where the column cannot be read as this type. */
    private final @Nullable Mismatch<?> mismatch;

    /** The rows of the block if none is null, and else 0, so that one comparison is all that most reads need. */
    private int complete;

    TypedReader(ColumnReader column, @Nullable Mismatch<?> mismatch) {
        this.column = column;
        this.rows = column.rows;
        this.mismatch = mismatch;
    }

    /** Returns whether a row is null, or lies within a null. */
    public final boolean isNull(int i) {
        return Integer.compareUnsigned(i, complete) >= 0 && rows.isNull(i);
    }

    /**
     * Checks that a row is not null.
     *
     * @throws ArrowException {@code NULL} if it is
     */
    public final void requirePresent(int i) {
        if (isNull(i)) {
            throw column.error(
                    Code.NULL,
                    i,
                    "found null, but "
                            + (column.match.declared().isInferred()
                                    ? "expected a value. Ask isNull first"
                                    : nullAdvice()));
        }
    }

    String nullAdvice() {
        return "the Java type is not nullable. Mark it @Nullable";
    }

    final void load() {
        if (mismatch != null) {
            mismatch.requireNone(rows);
        }
        stage();
        complete = rows.hasNulls() ? 0 : rows.count();
    }

    /** Leaves it, and the readers below it, with no rows until the next load. */
    void forgetRows() {
        complete = 0;
    }

    /** Prepares the block's resolved rows. Where the column is of another type, all of them are null. */
    abstract void stage();

    /** Lets go of the producer's memory. */
    void unload() {}

    void requireMatching() {
        if (mismatch != null) {
            throw mismatch.error();
        }
    }
}
