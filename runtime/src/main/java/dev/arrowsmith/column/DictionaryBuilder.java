package dev.arrowsmith.column;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.row.RowValues;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.spi.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets the values of a dictionary-encoded column. Its dictionary has each value once, in the order of their first use. */
public final class DictionaryBuilder extends WordBuilder {
    /** The first row of a value that no row has brought, and that therefore none takes away. */
    private static final long SEEDED = -1;

    /** A builder waits in a pool between exports, and emptying a table takes as long as the table ever was. */
    private static final int MAX_KEPT = 1 << 14;

    private record Entry(Object key, int index, long firstRow) {}

    private Map<Object, Entry> byKey = Collections.emptyMap();
    private List<Entry> entries = Collections.emptyList();
    private boolean hasTables;
    private final OpenRows values;
    private final long maxIndex;

    /** The names of an enum, which the dictionary has whatever the rows are, or none. */
    private final List<String> constants;

    /** Whether generated code sets the constants, which then are those of that very enum. */
    private final boolean byOrdinal;

    DictionaryBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        if (column.field().isOrdered()) {
            rows.batch.add(this);
        }
        this.values = new OpenRows(rows.batch, column.element(), this);
        this.maxIndex = Math.min(
                IntegerRange.of(requireNonNull(column.field().type().kind())).max(), Limits.JAVA_LENGTH);
        this.constants = requireNonNull(column.field().dictionary()).constants();
        this.byOrdinal = !constants.isEmpty() && !column.isInferred();
    }

    /** Sets a row to a string, or to null. */
    @SuppressWarnings("exports")
    public void set(int i, @Nullable String value) {
        if (value == null) {
            setNull(i);
        } else {
            open(i);
            put(i, indexOf(value, value, rows.spilled + i));
        }
    }

    /** Sets a row to the name of a constant, or to null. */
    @SuppressWarnings({"exports", "EnumOrdinal"}) // An index into the names that this same export carries.
    public void set(int i, @Nullable Enum<?> constant) {
        if (constant == null) {
            setNull(i);
        } else {
            open(i);
            put(i, byOrdinal ? constant.ordinal() : indexOf(constant.name(), constant.name(), rows.spilled + i));
        }
    }

    @Override
    void setValue(int i, Object value) {
        if (value instanceof Enum<?> constant) {
            set(i, constant);
        } else {
            put(i, indexOf(RowValues.keyOf(value), value, rows.spilled + i));
        }
    }

    /** Adds the values of an ordered dictionary, so that rows that were read from it keep their rank. */
    void seed(List<@Nullable Object> order) {
        int before = entries.size();
        int last = -1;
        Set<Integer> seen = new HashSet<>();
        try {
            for (Object value : order) {
                int index = value == null ? last : indexOf(RowValues.keyOf(value), value, SEEDED);
                if (seen.add(index) && index < last) {
                    throw overflow(
                            size, "its rows come from ordered dictionaries whose orders differ. Export them apart");
                }
                last = Math.max(last, index);
            }
        } catch (Throwable e) {
            while (entries.size() > before) {
                byKey.remove(entries.removeLast().key);
            }
            throw e;
        }
    }

    private int indexOf(Object key, Object value, long row) {
        if (!hasTables) {
            byKey = new HashMap<>();
            entries = new ArrayList<>();
            hasTables = true;
        }
        Entry entry = byKey.get(key);
        if (entry == null && !constants.isEmpty()) {
            entry = new Entry(key, constants.indexOf(value), row);
            if (entry.index < 0) {
                throw error(
                        Code.VALUE,
                        size,
                        "found " + Failures.quote(value.toString()) + ", but its enum has " + new Names(constants));
            }
            byKey.put(key, entry);
        } else if (entry == null) {
            if (entries.size() > maxIndex) {
                throw overflow(size, "it has more distinct values than its indices hold");
            }
            entry = new Entry(key, entries.size(), row);
            // An earlier value may have failed halfway.
            values.truncate(entry.index);
            values.top.set(values.next(), value);
            entries.add(entry);
            byKey.put(key, entry);
        }
        return entry.index;
    }

    @Override
    ArrowException errorIn(ColumnBuilder child, Code code, long row, String below, String problem) {
        return errorAt(code, rows.spilled + size, below, problem);
    }

    @Override
    void truncate(long length) {
        super.truncate(length);
        while (!entries.isEmpty() && entries.getLast().firstRow >= length) {
            byKey.remove(entries.removeLast().key);
        }
    }

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        values.truncate(entries.size());
        for (String name : constants) {
            values.top.set(values.next(), name);
        }
        // A row that a parent's null hides has the index 0, which must exist.
        if (values.total() == 0 && nullCount < length) {
            values.top.hide(values.next());
        }
        return super.finish(length, nullCount, bitmap).withDictionary(values.finish());
    }

    @Override
    void clear() {
        super.clear();
        if (entries.size() > MAX_KEPT) {
            byKey = Collections.emptyMap();
            entries = Collections.emptyList();
            hasTables = false;
        } else if (hasTables) {
            byKey.clear();
            entries.clear();
        }
    }
}
