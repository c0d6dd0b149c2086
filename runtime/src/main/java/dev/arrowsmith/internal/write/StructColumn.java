package dev.arrowsmith.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.abi.ArraySpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a struct array. A row that is not null is written to its members alone. */
public final class StructColumn extends OutputColumn {
    private final List<OutputColumn> members;

    /** Creates an empty column. Each of {@code members} must stand in a {@link Slot#member} of the slot. */
    public StructColumn(Slot slot, List<OutputColumn> members) {
        super(slot);
        this.members = members;
    }

    public List<OutputColumn> members() {
        return members;
    }

    @Override
    void blank(long row) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).placeholder(row);
        }
    }

    @Override
    public void expect(long rows) {
        members.forEach(member -> member.expect(rows));
        reserve(rows);
    }

    @Override
    void reserveValues(long rows) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).reserve(rows);
        }
    }

    @Override
    void truncateValues(long rows) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).truncate(rows);
        }
    }

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        ArraySpec[] children = new ArraySpec[members.size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = members.get(i).finish(length);
        }
        return ArraySpec.of(length, nullCount, bitmap).withChildren(children);
    }

    @Override
    public long fingerprint(long row) {
        long hash = 0;
        for (OutputColumn member : members) {
            hash = 31 * hash + member.fingerprint(row);
        }
        return hash;
    }

    @Override
    public @Nullable ArrowException faultBefore(long row) {
        ArrowException first = null;
        for (OutputColumn member : members) {
            ArrowException fault = member.faultBefore(row);
            if (fault != null
                    && (first == null || fault.row().orElse(0) < first.row().orElse(0))) {
                first = fault;
            }
        }
        return first;
    }
}
