package dev.arrowsmith.internal.text;

import dev.arrowsmith.StringColumn.Blanks;
import org.jspecify.annotations.Nullable;

/**
 * The texts that were last searched for, so that a loop over rows encodes each once. Readers share it with no lock: a
 * needle is immutable, so a race only repeats the work.
 */
final class Needles {
    private static final int SLOTS = 32;

    private final @Nullable Needle[] recent = new Needle[SLOTS];
    private int nextSlot;
    /** Set when a needle is made and not when one is used, so that threads which alternate texts write nothing. */
    private @Nullable Needle newest;

    /** Leaves hashing to {@link #find}: with it, a search compiles to too much code to be inlined into its loop. */
    @SuppressWarnings("ReferenceEquality") // A shortcut; find compares by value.
    Needle of(String text, Blanks blanks) {
        Needle needle = newest;
        return needle != null && needle.text == text && needle.blanks == blanks ? needle : find(text, blanks);
    }

    private Needle find(String text, Blanks blanks) {
        int home = text.hashCode() & (SLOTS - 1);
        for (int i = 0; i < SLOTS; i++) {
            Needle needle = recent[(home + i) & (SLOTS - 1)];
            if (needle != null && needle.blanks == blanks && needle.text.equals(text)) {
                return needle;
            }
        }
        Needle needle = new Needle(text, blanks);
        // The one that is displaced may be in use by the same loop.
        if (recent[home] != null) {
            recent[nextSlot++ & (SLOTS - 1)] = recent[home];
        }
        recent[home] = needle;
        newest = needle;
        return needle;
    }
}
