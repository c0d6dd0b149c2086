package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where an array stands in its tree. It traces a fault up to the top-level row, so reading pays nothing for that.
 *
 * @param firstRow the number that errors give to the root's row 0
 */
record NodePosition(@Nullable ArrayNode parent, Field field, long firstRow) implements FaultLocator {
    /** Returns the field's type, and reports a malformed one under its whole path. */
    DataType type() {
        try {
            return field.type();
        } catch (ArrowException e) {
            return field.type(trace(FaultyRows.of(Failures.NO_ROW)).path());
        }
    }

    @Override
    public ArrowException error(Code code, long row, String problem) {
        if (parent != null && parent.standsIn()) {
            return parent.error(
                    code, FaultyRows.of(row).within(parent, 0, field).first(0, Long.MAX_VALUE), problem);
        }
        Trace trace = trace(FaultyRows.of(row));
        boolean unused = row != Failures.NO_ROW && trace.topRow == Failures.NO_ROW;
        return Failures.at(
                code, trace.path(), trace.topRow, unused ? "at the unused position " + row + ", " + problem : problem);
    }

    /** The way down from the first top-level row that holds a fault, and the row of the array that it ends at. */
    private record Trace(@Nullable Trace above, String step, long topRow, long row) {
        String path() {
            String path = "";
            for (Trace level = this; level != null; level = level.above) {
                path = Failures.join(level.step, path);
            }
            return path;
        }
    }

    private Trace trace(FaultyRows rows) {
        if (parent == null) {
            long row = rows.first(0, Long.MAX_VALUE);
            String name = field.format().equals("+s") ? "" : field.name();
            return new Trace(null, name, row == Failures.NO_ROW ? row : firstRow + row, row);
        }
        Trace above = parent.place().trace(rows.within(parent, parent.place().firstUsedRow(), field));
        long row = above.row == Failures.NO_ROW ? above.row : rows.firstIn(parent, above.row);
        String step = parent.isEncoded() ? "" : field.name();
        if (parent.type().isList()) {
            step = row == Failures.NO_ROW ? "[]" : "[" + (row - parent.start(above.row)) + "]";
        }
        return new Trace(above, step, above.topRow, row);
    }

    /** Returns the row before which a sliced ancestor uses none of this array. */
    private long firstUsedRow() {
        if (parent == null) {
            return 0;
        }
        long above = parent.place().firstUsedRow();
        return switch (parent.type().layout()) {
            case STRUCT, SPARSE_UNION -> above;
            case LIST, FIXED_LIST -> above < parent.length() ? Math.max(0, parent.start(above)) : 0;
            default -> 0;
        };
    }
}
