package dev.arrowsmith.internal.view;

import static dev.arrowsmith.internal.view.ViewRows.HIDDEN;
import static dev.arrowsmith.internal.view.ViewRows.SCATTERED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.ListMatch;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Footprint;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.spi.Column;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The elements of some lists, numbered one list after the other. One pass checks the lists. The producer's own offsets
 * and order serve where they can, and tables in native memory where they cannot.
 */
final class ListLayout {
    final ViewRows lists;
    final ViewRows elements;

    final ListMatch match;

    /** The room that each list has, a null too, or {@link Column#ANY_SIZE}. */
    private final int fixedSize;

    private final long stride;

    /** Where each list starts, if neither the size nor the producer's offsets say. */
    private final @Nullable ArrayNode starts;

    private final long firstOffset;

    /** Lays out plain, present lists. If the producer has none, all of them are null. */
    ListLayout(ViewScope scope, ViewRows lists, ListMatch match) {
        this.lists = lists;
        this.match = match;
        this.fixedSize = match.match().declared().size();
        this.stride = match.stride();
        Layout layout = lists.node().type().layout();
        if (layout != Layout.LIST) {
            requireCountable(lists.length(), 0);
        }
        boolean ownOffsets = layout == Layout.LIST && match.isStored() && match.tensor() == null && lists.isRange();
        this.firstOffset = ownOffsets && lists.length() > 0 ? lists.node().start(lists.first()) : 0;

        Survey survey = isSoundRun(layout) ? surveyOfRun() : surveyEach(ownOffsets);
        long count = survey.count;
        ArrayNode child = match.mismatch() != null
                ? scope.keep(MissingColumn.nulls("", count))
                : match.elements().nodeIn(lists.node());
        requireCountable(count, child.length());
        boolean adjacent = survey.adjacent
                && stride == 1
                && match.elements().dimension() == null
                && survey.first >= 0
                && count <= child.length() - survey.first;

        this.starts = survey.ownOffsets || fixedSize != Column.ANY_SIZE ? null : tableOfStarts(scope);
        LongUnaryOperator rows = adjacent && !survey.anyHidden
                ? null
                : fixedSize != Column.ANY_SIZE ? this::rowByDivision : tableOfRows(scope, count)::integer;
        this.elements = new ViewRows(
                child,
                count,
                adjacent ? survey.first : SCATTERED,
                rows,
                (code, k, problem) -> lists.error(code, k / fixedSize, problem));
    }

    /**
     * What the lists are like as a whole.
     *
     * @param first where the elements start, if they are adjacent
     * @param ownOffsets whether the producer's offsets number the elements
     */
    private record Survey(long count, long first, boolean adjacent, boolean anyHidden, boolean ownOffsets) {}

    /** Returns whether the lists are neighbours with no null and no fault, which their offsets or their type show. */
    private boolean isSoundRun(Layout layout) {
        if (lists.rows() != null || lists.length() == 0 || match.tensor() != null) {
            return false;
        }
        return layout == Layout.FIXED_LIST
                ? fixedSize == lists.node().type().width()
                : fixedSize == Column.ANY_SIZE
                        && lists.length() == lists.node().length()
                        && Validator.hasSoundOffsets(lists.node());
    }

    private Survey surveyOfRun() {
        long first = place(lists.first());
        return new Survey(place(lists.first() + lists.length()) - first, first, true, false, true);
    }

    private Survey surveyEach(boolean mayOwnOffsets) {
        Footprint.requireAffordable(lists.node(), (double) lists.length() * Long.BYTES);
        long count = 0;
        long first = 0;
        boolean adjacent = true;
        boolean anyPresent = false;
        boolean anyHidden = false;
        boolean ownOffsets = mayOwnOffsets;
        for (long i = 0; i < lists.length(); i++) {
            long row = lists.row(i);
            long size = room(row);
            anyHidden |= row == HIDDEN && size > 0;
            if (row != HIDDEN && size > 0) {
                first = anyPresent ? first : place(row) - count;
                adjacent &= place(row) == first + count;
                anyPresent = true;
            }
            count = count < 0 ? count : count + size;
            ownOffsets = ownOffsets && lists.node().start(lists.first() + i + 1) - firstOffset == count;
        }
        return new Survey(count, first, adjacent, anyHidden, ownOffsets);
    }

    /** Returns the number of a list's first element, or the count of all after the last list. */
    long start(long index) {
        if (fixedSize != Column.ANY_SIZE) {
            return index * fixedSize;
        }
        return starts != null ? starts.integer(index) : lists.node().start(lists.first() + index) - firstOffset;
    }

    /** Returns the number of elements that a row stands for, after checking it. */
    private long room(long row) {
        return row == HIDDEN ? Math.max(fixedSize, 0) : match.size(lists.node(), row);
    }

    /** Returns the child's row that holds a list's first element. */
    private long place(long row) {
        return match.start(lists.node(), row);
    }

    private long rowByDivision(long element) {
        long row = lists.row(element / fixedSize);
        return row == HIDDEN ? HIDDEN : place(row) + element % fixedSize * stride;
    }

    private ArrayNode tableOfStarts(ViewScope scope) {
        try (ArrayBuilder table = new ArrayBuilder(Kind.INT64, lists.length() + 1)) {
            table.setBits(0, 0);
            for (long i = 0, end = 0; i < lists.length(); i++) {
                end += room(lists.row(i));
                table.setBits(i + 1, end);
            }
            return scope.keep(table.toArray(""));
        }
    }

    private ArrayNode tableOfRows(ViewScope scope, long count) {
        Footprint.requireAffordable(lists.node(), (double) count * Long.BYTES);
        try (ArrayBuilder table = new ArrayBuilder(Kind.INT64, count)) {
            for (long i = 0, next = 0; i < lists.length(); i++) {
                long row = lists.row(i);
                for (long j = 0, size = room(row); j < size; j++) {
                    table.setBits(next++, place(row) + j * stride);
                }
            }
            return scope.keep(table.toArray(""));
        }
    }

    /** Runs and dictionaries can claim more than could be visited, so a count that no array bounds has a limit. */
    private void requireCountable(long count, long stored) {
        if (count < 0 || count > Math.max(stored, Limits.JAVA_LENGTH)) {
            throw lists.error(Code.ALLOC, Limits.beyondJavaLength(count) + ". Read it in slices");
        }
    }
}
