package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Blame;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where an array stands in its tree. It traces a fault up to the top-level row, so reading pays nothing for that.
 *
 * @param firstRow the number that errors give to the root's row 0
 */
record Place(@Nullable ArrayNode parent, Field field, long firstRow) implements Blame {
    private static final long MAX_SEARCHED_RUN = 1 << 20;

    /** Returns the field's type, and reports a malformed one under its whole path. */
    DataType type() {
        try {
            return field.type();
        } catch (ArrowException e) {
            return field.type(trace(Failures.NO_ROW, "").path);
        }
    }

    @Override
    public ArrowException error(Code code, long row, String problem) {
        Trace trace = trace(row, "");
        boolean unused = row != Failures.NO_ROW && trace.row == Failures.NO_ROW;
        return Failures.at(
                code, trace.path, trace.row, unused ? "at the unused position " + row + ", " + problem : problem);
    }

    private record Trace(String path, long row) {}

    private Trace trace(long row, String below) {
        if (parent == null) {
            String name = field.format().equals("+s") ? "" : field.name();
            return new Trace(Failures.join(name, below), row == Failures.NO_ROW ? row : firstRow + row);
        }
        long parentRow = row == Failures.NO_ROW ? row : rowIn(parent, row);
        String step = parent.isEncoded() ? "" : field.name();
        if (parent.type().isList()) {
            step = parentRow == Failures.NO_ROW ? "[]" : "[" + (row - parent.start(parentRow)) + "]";
        }
        return parent.place().trace(parentRow, Failures.join(step, below));
    }

    /** Returns the first row of the parent that refers to a row of this array. */
    private long rowIn(ArrayNode holder, long row) {
        return switch (holder.type().layout()) {
            case STRUCT, SPARSE_UNION -> row;
            case FIXED_LIST ->
                holder.type().width() == 0
                        ? Failures.NO_ROW
                        : row / holder.type().width();
            case RUN_END -> firstOfRun(holder, row);
            case LIST, LIST_VIEW -> first(holder, r -> holder.start(r) <= row && row < holder.uncheckedEnd(r));
            case DENSE_UNION ->
                first(
                        holder,
                        r -> holder.buffers().sizeAt(holder.offset() + r) == row
                                && holder.field().fields().get(holder.caseOf(r)).equals(field));
            default -> first(holder, r -> holder.integer(r) == row);
        };
    }

    private static long firstOfRun(ArrayNode holder, long run) {
        if (run > 0 && run >= holder.child(0).length()) {
            return Failures.NO_ROW;
        }
        long start = Math.max(
                run == 0 ? 0 : holder.runEnds().endOf(run - 1), holder.place().firstUsedRow());
        // A run may claim more rows than could be searched.
        for (long row = start; row < Math.min(holder.length(), start + MAX_SEARCHED_RUN); row++) {
            if (!holder.place().isHidden(row)) {
                return row;
            }
        }
        return start < holder.length() ? start : Failures.NO_ROW;
    }

    /** Returns whether a null struct or fixed-size list above this array covers a row. */
    private boolean isHidden(long row) {
        if (parent == null) {
            return false;
        }
        Layout layout = parent.type().layout();
        if (layout != Layout.STRUCT && layout != Layout.FIXED_LIST) {
            return false;
        }
        long above =
                layout == Layout.STRUCT ? row : row / Math.max(1, parent.type().width());
        return above >= 0
                && above < parent.length()
                && (!parent.isValid(above) || parent.place().isHidden(above));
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

    private static long first(ArrayNode holder, LongPredicate refers) {
        for (long row = holder.place().firstUsedRow(); row < holder.length(); row++) {
            if (holder.isValid(row) && refers.test(row) && !holder.place().isHidden(row)) {
                return row;
            }
        }
        return Failures.NO_ROW;
    }
}
