package dev.arrowsmith.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a dense or sparse union, whose type ids count from 0. A union has no bitmap: a null is one in its first case. */
public final class UnionColumn extends OutputColumn {
    private final List<OutputColumn> cases;
    private final Buffer typeIds;

    /** Null for a sparse union. */
    private final @Nullable Buffer offsets;

    private final long[] caseLengths;
    private long length;

    /** Creates an empty column. Each of {@code cases} must stand in a {@link Slot#part} that admits nulls. */
    public UnionColumn(Slot slot, boolean dense, List<OutputColumn> cases) {
        super(slot);
        this.cases = cases;
        this.typeIds = slot.buffers().newBuffer();
        this.offsets = dense ? slot.buffers().newBuffer() : null;
        this.caseLengths = new long[cases.size()];
    }

    public List<OutputColumn> cases() {
        return cases;
    }

    /** Makes a row one of a case, and returns the row of that case's column to write it to. */
    public long open(long row, int index) {
        long caseRow = row;
        if (offsets == null) {
            for (int i = 0; i < caseLengths.length; i++) {
                if (i != index) {
                    cases.get(i).placeholder(row);
                }
            }
        } else {
            caseRow = caseLengths[index];
            if (caseRow == Integer.MAX_VALUE) {
                throw slot.overflow(row, "a case has more rows than 32-bit offsets hold. Export a stream");
            }
            cases.get(index).slot.enter(row, 0);
            cases.get(index).grow(caseRow + 1);
            offsets.putInt(row, (int) caseRow);
        }
        typeIds.putByte(row, (byte) index);
        caseLengths[index]++;
        length = row + 1;
        return caseRow;
    }

    @Override
    public void placeholder(long row) {
        blank(row);
    }

    @Override
    void blank(long row) {
        cases.getFirst().placeholder(open(row, 0));
    }

    @Override
    void reserveValues(long rows) {
        typeIds.reserve(rows);
        if (offsets != null) {
            offsets.reserve(rows, Integer.BYTES);
        }
        for (int i = 0; offsets == null && i < caseLengths.length; i++) {
            cases.get(i).reserve(rows);
        }
    }

    @Override
    void truncateValues(long rows) {
        while (length > rows) {
            caseLengths[typeIds.segment(length).get(JAVA_BYTE, --length)]--;
        }
        for (int i = 0; i < caseLengths.length; i++) {
            cases.get(i).truncate(lengthOfCase(i));
        }
    }

    @Override
    ArraySpec finishValues(long rows, long nullCount, long bitmap) {
        ArraySpec[] children = new ArraySpec[caseLengths.length];
        for (int i = 0; i < children.length; i++) {
            children[i] = cases.get(i).finish(lengthOfCase(i));
        }
        ArraySpec spec = offsets == null
                ? ArraySpec.of(rows, 0, typeIds.seal(rows))
                : ArraySpec.of(rows, 0, typeIds.seal(rows), offsets.seal(rows * Integer.BYTES));
        return spec.withChildren(children);
    }

    private long lengthOfCase(int index) {
        return offsets == null ? length : caseLengths[index];
    }
}
