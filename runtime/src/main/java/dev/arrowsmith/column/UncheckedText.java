package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import java.util.ArrayList;
import java.util.List;

/**
 * The text of a batch that fails as a whole. The encoder notices a lone surrogate at no cost, but some rows late, so any
 * error must first look whether an earlier row is at fault.
 */
final class UncheckedText {
    /** Whether the builders may stage a string without a look at it. */
    boolean isAllowed;

    private final List<TextBuilder> builders = new ArrayList<>();

    /** The batch's row in the error that was made last, which is how one from deep in a column tells its own. */
    private long latestRow;

    void add(TextBuilder builder) {
        builders.add(builder);
    }

    /** Takes every error as it is made, and returns the one for the first row at fault. */
    ArrowException first(ArrowException error, long row) {
        latestRow = row;
        if (!isAllowed) {
            return error;
        }
        isAllowed = false;
        for (TextBuilder builder : builders) {
            ArrowException unnoticed = builder.findLoneSurrogate();
            if (unnoticed != null && latestRow < row) {
                row = latestRow;
                error = unnoticed;
            }
        }
        isAllowed = true;
        return error;
    }
}
