package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.convert.Timestamps;
import dev.arrowsmith.internal.row.ValueRow;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Column;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets the values of a struct column. Its members have its rows, and a row is present once any of them is set. */
public final class StructBuilder extends ParentBuilder {
    private static final int SECONDS_PER_MINUTE = 60;

    /** All members but the required numbers that come in order, which a block's first null zeroes for the later ones. */
    private final ColumnBuilder[] trackedMembers;

    private boolean numbersAreZeroed;

    StructBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        List<ColumnBuilder> tracked = new ArrayList<>();
        for (int k = 0; k < children.length; k++) {
            ColumnBuilder member = Builders.of(column.children().get(k), rows, this);
            children[k] = member;
            if (!(member instanceof PrimitiveBuilder && member.inOrder && !member.admitsNull())) {
                tracked.add(member);
            }
        }
        this.trackedMembers = tracked.toArray(new ColumnBuilder[0]);
    }

    /** Makes a row present, though no member may be set in it. */
    public void setPresent(int i) {
        requireUnset(i);
        size = i + 1;
    }

    /** Makes a row present, with all members null but one, and returns the index at which to set that. */
    public int select(int i, int member) {
        Objects.checkIndex(member, children.length);
        requireUnset(i);
        for (int k = 0; !inOrder && k < children.length; k++) {
            if (k != member && !children[k].admitsNull()) {
                throw children[k].refuseNull(i);
            }
        }
        hideAllBut(i, member);
        size = i + 1;
        return i;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A builder is known by its place in the tree.
    void setValue(int i, Object value) {
        size = i + 1;
        switch (value) {
            case ValueRow row
            when this == rows.batch.column() -> {
                rows.batch.copyingFrom(row.field());
                try {
                    setMembers(i, row);
                } finally {
                    rows.batch.copyingFrom(null);
                }
            }
            case ValueRow row -> setMembers(i, row);
            case OffsetDateTime time
            when Timestamps.hasOffsets(column.field()) -> {
                int seconds = time.getOffset().getTotalSeconds();
                if (seconds % SECONDS_PER_MINUTE != 0) {
                    throw error(
                            Code.VALUE,
                            i,
                            "found " + time
                                    + ", but Arrow holds an offset in whole minutes. Use ZonedDateTime, or set"
                                    + " timezone");
                }
                children[0].set(i, time.toInstant());
                children[1].set(i, seconds / SECONDS_PER_MINUTE);
            }
            case ZonedDateTime time
            when hasMembers("timestamp", "zone") -> {
                children[0].set(i, time.toInstant());
                children[1].set(i, time.getZone().getId());
            }
            case Period period
            when hasMembers("years", "months", "days") -> {
                children[0].set(i, period.getYears());
                children[1].set(i, period.getMonths());
                children[2].set(i, period.getDays());
            }
            default -> throw wrongType(i, value);
        }
    }

    private boolean hasMembers(String... names) {
        boolean same = names.length == children.length;
        for (int k = 0; same && k < names.length; k++) {
            same = children[k].column.name().equals(names[k]);
        }
        return same;
    }

    boolean hasNames(List<Field> fields) {
        boolean same = fields.size() == children.length;
        for (int k = 0; same && k < children.length; k++) {
            same = children[k].column.name().equals(fields.get(k).name());
        }
        return same;
    }

    /** A row of another schema matches by name, and none of its columns is left out. */
    @SuppressWarnings("ReferenceEquality")
    private void setMembers(int i, ValueRow row) {
        List<Field> given = row.field().fields();
        if (!row.header().orders().isEmpty() && this == rows.batch.column()) {
            rows.batch.seedDictionaries(row.header(), this);
        }
        boolean sameOrder = hasNames(given);
        for (int k = 0; k < given.size(); k++) {
            children[sameOrder ? k : positionOf(given.get(k).name())].set(i, row.stored(k));
        }
        if (!sameOrder) {
            padTo(i + 1);
        }
    }

    /** Its own size lags behind its members', so that a row that is present costs nothing. */
    @Override
    void requireUnset(int i) {
        if (inOrder || (i < rows.count && partsEndAt(i))) {
            return;
        }
        if (i > size && i < rows.count) {
            padTo(i);
        }
        open(i);
        if (reach() > i) {
            throw setAlready(i);
        }
    }

    /** Where they do, its own size catches up. */
    @Override
    boolean partsEndAt(int length) {
        for (ColumnBuilder child : children) {
            if (!child.endsAt(length)) {
                return false;
            }
        }
        if (children.length > 0 && size < length) {
            size = length;
        }
        return size == length;
    }

    @Override
    int reach() {
        return reachOfAll();
    }

    @Override
    void hide(int i) {
        if (inOrder) {
            size = i;
        } else if (size != i) {
            padTo(i);
        }
        for (ColumnBuilder member : numbersAreZeroed ? trackedMembers : children) {
            member.hide(i);
        }
        numbersAreZeroed = true;
        super.hide(i);
    }

    @Override
    void keep(int kept) {
        super.keep(kept);
        numbersAreZeroed = false;
    }

    @Override
    void padTo(int length) {
        int present = inOrder || !admitsNull() ? length : Math.min(reach(), length);
        for (ColumnBuilder child : children) {
            if (!child.endsAt(present)) {
                child.padTo(present);
            }
        }
        for (size = Math.max(size, present); size < length; ) {
            hideAllBut(size, -1);
            super.hide(size);
        }
    }

    @Override
    void truncate(long length) {
        for (ColumnBuilder child : children) {
            child.truncate(length);
        }
        super.truncate(length);
    }

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        ArraySpec[] members = new ArraySpec[children.length];
        for (int k = 0; k < members.length; k++) {
            members[k] = children[k].finish(length);
        }
        return ArraySpec.of(length, nullCount, bitmap).withChildren(members);
    }

    @Override
    void digestValue(long row, Digest out) {
        for (ColumnBuilder child : children) {
            child.digest(row, out);
        }
    }
}
