package dev.arrowsmith.internal.write;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Validity;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one array. Its parent reserves room for rows, and then each row is given exactly once and in order. */
public abstract class OutputColumn {
    private static final int MIN_ROWS = 16;

    final Slot slot;
    private final Validity validity;
    private long capacity;

    OutputColumn(Slot slot) {
        this.slot = slot;
        this.validity = new Validity(slot.buffers());
    }

    /** Returns an empty column for a field with no union or runs in it, and no dictionary but one of text. */
    public static OutputColumn of(Field field, Slot slot) {
        Field dictionary = field.dictionary();
        if (dictionary != null) {
            return new DictionaryColumn(slot, requireNonNull(field.type().kind()), dictionary.type(), List.of());
        }
        DataType type = field.type();
        return switch (type.family()) {
            case NULL -> new NullColumn(slot);
            case BOOLEAN, INTEGER, FLOAT -> new NumberColumn(slot, requireNonNull(type.kind()));
            case DECIMAL -> new DecimalColumn(slot, type, RoundingMode.UNNECESSARY);
            case TEXT -> new TextColumn(slot, type);
            case BINARY -> new BytesColumn(slot, type);
            case DATE, TIME, TIMESTAMP, DURATION, INTERVAL -> new TimeColumn(slot, field);
            case LIST, MAP -> {
                Field element = field.fields().getFirst();
                yield new ListColumn(slot, type, of(element, slot.element(element.nullable())));
            }
            case STRUCT -> {
                List<OutputColumn> members = new ArrayList<>();
                for (Field member : field.fields()) {
                    members.add(of(member, slot.member(member.name(), member.nullable())));
                }
                yield new StructColumn(slot, members);
            }
            case UNION, RUN_END -> throw new IllegalArgumentException("No column builds " + field.format());
        };
    }

    /** Writes the zero or empty value. */
    abstract void blank(long row);

    abstract void reserveValues(long rows);

    void truncateValues(long rows) {}

    /** Seals all but the bitmap, and describes the array. */
    abstract ArraySpec finishValues(long length, long nullCount, long bitmap);

    /** Returns a number that is equal for rows with equal values. */
    public long fingerprint(long row) {
        return 0;
    }

    /** Returns the first fault before a row that no call has raised yet, since text is encoded in blocks. */
    public @Nullable ArrowException faultBefore(long row) {
        return null;
    }

    /** Writes a null, or refuses it if the column admits none. */
    public final void setNull(long row) {
        if (!slot.nullable()) {
            throw error(Code.NULL, row, "found null, but the type is not nullable. Give a value, or mark it @Nullable");
        }
        placeholder(row);
    }

    /** Writes any valid value, for a row that a null parent hides. */
    public void placeholder(long row) {
        if (slot.nullable()) {
            validity.setNull(row);
        }
        blank(row);
    }

    /** Makes room for this many rows in all. */
    public final void reserve(long rows) {
        if (rows > capacity) {
            validity.reserve(rows);
            reserveValues(rows);
            capacity = rows;
        }
    }

    /** Does what {@link #reserve} does, for rows that are certain to come, however large they are. */
    public void expect(long rows) {
        reserve(rows);
    }

    final long capacity() {
        return capacity;
    }

    /** Does what {@link #reserve} does, but at least doubles, so that appends take linear time. */
    public final void grow(long rows) {
        if (rows > capacity) {
            reserve(Math.max(rows, capacity == 0 ? MIN_ROWS : 2 * capacity));
        }
    }

    /** Drops the rows from {@code rows} on, even one that failed halfway. It allocates nothing. */
    public final void truncate(long rows) {
        validity.truncate(rows);
        truncateValues(rows);
    }

    /** Seals the buffers. */
    public final ArraySpec finish(long length) {
        return finishValues(length, validity.nullCount(), validity.seal(length));
    }

    /** Returns an error that names this column, and the top-level row that holds its {@code row}. */
    public final ArrowException error(Code code, long row, String problem) {
        return slot.error(code, row, problem);
    }
}
