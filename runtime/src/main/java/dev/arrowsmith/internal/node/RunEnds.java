package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException.Code;

/** The runs of a run-end encoded array. They are checked in full once, since a search needs them in order. */
public final class RunEnds {
    private final ArrayNode ends;
    private final long offset;
    private final long length;

    RunEnds(ArrayNode encoded) {
        this.ends = encoded.child(0);
        this.offset = encoded.offset();
        this.length = encoded.length();
        long previous = 0;
        for (long run = 0; run < ends.length(); run++) {
            if (!ends.isValid(run)) {
                throw encoded.error(Code.NULL, "the end of run " + run + " is null");
            }
            long end = ends.integer(run);
            if (end <= previous) {
                throw encoded.error(Code.OFFSET, "run " + run + " ends at " + end + ", but starts at " + previous);
            }
            previous = end;
        }
        if (previous < offset + length) {
            throw encoded.error(Code.OFFSET, "its runs end at " + previous + ", but its rows at " + (offset + length));
        }
        if (encoded.values().length() < ends.length()) {
            throw encoded.error(
                    Code.SHAPE,
                    "it has " + ends.length() + " runs, but " + encoded.values().length() + " values");
        }
    }

    /** Returns the run that holds a row. */
    public long runOf(long row) {
        long low = 0;
        long high = ends.length() - 1;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (ends.integer(middle) <= offset + row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns the row after a run's last, within the array's own rows. */
    public long endOf(long run) {
        return Math.clamp(ends.integer(run) - offset, 0, length);
    }
}
