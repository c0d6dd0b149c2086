package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.ValueRule;
import dev.arrowsmith.internal.node.ArrayNode;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of a dictionary or of runs, each when a row first uses it.
 *
 * @param <T> the Java type of a value, which is immutable
 */
final class SharingReader<T> extends ValueReader<T> {
    /** The table has this many places for each row that was read, so that a few rows of a large dictionary cost little. */
    private static final int PLACES_PER_ROW = 8;

    private static final int MAX_PLACES = 1 << 24;
    private static final Object[] NO_VALUES = {};
    private static final long[] NO_ROWS = {};

    private final ValueRule<T> rule;
    private @Nullable ArrayNode dictionary;
    private long rowsRead;

    private @Nullable Object[] values = NO_VALUES;

    /** The dictionary's row that each place holds. */
    private long[] held = NO_ROWS;

    SharingReader(ColumnReader column, ValueRule<T> rule) {
        super(column, null);
        this.rule = rule;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An array opens its dictionary once.
    void stage() {
        if (rows.node() != dictionary) {
            unload();
            dictionary = rows.node();
        }
        rowsRead += rows.count();
        long all = Math.min(rows.node().length(), MAX_PLACES);
        long places = Math.min(all, PLACES_PER_ROW * rowsRead);
        if (places > 2L * values.length || (places == all && places > values.length)) {
            long[] newHeld = new long[(int) places];
            values = new Object[newHeld.length];
            held = newHeld;
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The rule made it.
    public T get(int i) {
        requirePresent(i);
        long row = rows.row(i);
        int place = (int) (row < values.length ? row : row % values.length);
        Object value = values[place];
        if (value == null || held[place] != row) {
            value = rule.read(rows.node(), row);
            values[place] = value;
            held[place] = row;
        }
        return (T) value;
    }

    @Override
    void unload() {
        dictionary = null;
        rowsRead = 0;
        values = NO_VALUES;
        held = NO_ROWS;
    }
}
