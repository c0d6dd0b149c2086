package dev.arrowsmith.internal.text;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.StringColumn.Blanks;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The texts that were searched for, so that a loop over rows encodes each once. Readers share it. */
final class Needles {
    /** At this weight all are forgotten, so that ever new texts do not pile up. */
    private static final int MAX_WEIGHT = 4096;
    /** A text weighs one, and one more for each of these bytes. */
    private static final int BYTES_PER_WEIGHT = 256;
    /** So that a loop over a few huge texts does not encode them for each row. */
    private static final int HEAVIEST = MAX_WEIGHT / 32;
    /** The favorite changes only on these rows, so that threads which alternate texts seldom write it. */
    private static final int FAVORING_ROWS = 4096;

    private final Map<String, Needle> kept = new ConcurrentHashMap<>();
    private final Map<String, Needle> trimmed = new ConcurrentHashMap<>();
    private final Map<String, Needle> stripped = new ConcurrentHashMap<>();
    private int weight;

    /** One in recent use. It needs no lock, as a needle is immutable. */
    private @Nullable Needle favorite;

    /** Returns the needle for a search of the whole column. */
    Needle of(String text, Blanks blanks) {
        Needle needle = known(requireNonNull(blanks, "blanks")).get(requireNonNull(text, "text"));
        return needle != null ? needle : remember(new Needle(text, blanks));
    }

    /** Returns the needle for one row. With hashing in it, a search would be too large to be inlined into its loop. */
    @SuppressWarnings("ReferenceEquality") // A shortcut; the maps compare by value.
    Needle forRow(long row, String text, Blanks blanks) {
        Needle needle = favorite;
        return needle != null && needle.text == text && needle.blanks == blanks ? needle : lookUp(row, text, blanks);
    }

    private Needle lookUp(long row, String text, Blanks blanks) {
        Needle needle = of(text, blanks);
        if (favorite == null || row % FAVORING_ROWS == 0) {
            favorite = needle;
        }
        return needle;
    }

    private Map<String, Needle> known(Blanks blanks) {
        return blanks == Blanks.KEEP ? kept : blanks == Blanks.TRIM ? trimmed : stripped;
    }

    private synchronized Needle remember(Needle needle) {
        if (weight >= MAX_WEIGHT) {
            clear();
        }
        weight += Math.min(1 + Math.max(needle.length, needle.text.length()) / BYTES_PER_WEIGHT, HEAVIEST);
        known(needle.blanks).put(needle.text, needle);
        return needle;
    }

    synchronized void clear() {
        kept.clear();
        trimmed.clear();
        stripped.clear();
        weight = 0;
        favorite = null;
    }
}
