package dev.arrowsmith.column;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.ListMatch;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Mismatch;
import dev.arrowsmith.internal.convert.NumberConversion;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads lists as primitive arrays, each in one copy if it has the bits of the Java type.
 *
 * @param <A> the array
 */
final class ArrayReader<A> extends ValueReader<A> {
    private final Primitive primitive;
    private final Spans spans;
    private final ColumnReader elements;

    /** Null where the elements are the rows of a table's flat array, which {@link #flatRows} then reads. */
    private final @Nullable NumberConversion conversion;

    private final @Nullable ArrayReader<A> flatRows;

    ArrayReader(ColumnReader column, ListMatch lists, Primitive primitive) {
        super(column, lists.mismatch());
        Match element = lists.elements();
        boolean flat = column.match.declared().role() == Column.Role.WHOLE
                && element.declaredType().isList();
        element.requireKnownType();
        this.primitive = primitive;
        this.spans = new Spans(column, lists);
        this.elements = column.child(element);
        this.conversion = flat ? null : new NumberConversion(primitive, element);
        this.flatRows = flat
                ? elements.uncheckedReader(
                        Object.class, each -> new ArrayReader<>(each, ListMatch.of(element), primitive))
                : null;
        if (!flat) {
            elements.use.takes(Math.max(1, primitive.kind.width));
        }
    }

    @Override
    void stage() {
        if (column.match.declared().role() == Column.Role.WHOLE) {
            Expansion.of(elements.use).requireRowsFit(rows.node(), column.isMissing());
        }
        spans.load(rows);
    }

    @Override
    @SuppressWarnings("unchecked") // It is an array of the primitive.
    public A get(int i) {
        requirePresent(i);
        long length = (long) spans.size(i)
                * (flatRows == null ? 1 : elements.match.declared().size());
        Object array = primitive.newArray(Limits.requireFits(rows.node(), length, Math.max(1, primitive.kind.width)));
        copy(i, array, 0);
        return (A) array;
    }

    private void copy(int i, Object array, int at) {
        int size = spans.size(i);
        if (size == 0) {
            return;
        }
        ArrayNode child = elements.match.nodeIn(rows.node());
        if (spans.lists.stride() == 1 && copyInBulk(child, spans.start(i), size, array, at)) {
            return;
        }
        for (int done = 0, count; done < size; done += count) {
            int from = done;
            count = Math.min(Selection.BLOCK, size - done);
            if (spans.lists.stride() == 1) {
                elements.rows.range(child, spans.start(i) + from, count);
            } else {
                spans.choose(elements.rows, child, i, from, count);
            }
            elements.load();
            convert(count, array, at, from);
        }
    }

    private void convert(int count, Object array, int at, int from) {
        for (int k = 0; elements.rows.hasNulls() && k < count; k++) {
            if (elements.isNull(k)) {
                throw elements.rows.error(Code.NULL, k, "found null, but a Java primitive cannot be null. Use its box");
            }
        }
        if (conversion != null) {
            conversion.read(elements.rows, array, at + from);
        }
        for (int k = 0; flatRows != null && k < count; k++) {
            flatRows.copy(k, array, (from + k) * elements.match.declared().size());
        }
    }

    /** Copies consecutive elements if they are plain and present, and returns whether it did. */
    private boolean copyInBulk(ArrayNode child, long first, int count, Object array, int at) {
        MemorySegment validity = child.buffers().validity();
        boolean plain = elements.match.position() != Match.MISSING
                && !child.isEncoded()
                && (validity == null || Bits.count(validity, child.offset() + first, count) == count);
        if (!plain || flatRows == null) {
            return plain && requireNonNull(conversion).readRange(child, first, array, at, count);
        }
        int size = elements.match.declared().size();
        return child.type().layout() == Layout.FIXED_LIST
                && child.type().width() == size
                && flatRows.spans.lists.tensor() == null
                && flatRows.copyInBulk(child.child(0), first * size, count * size, array, at);
    }

    @Override
    void unload() {
        elements.unload();
    }

    @Override
    void requireMatching() {
        super.requireMatching();
        Mismatch<?> ofElements = conversion == null ? null : conversion.mismatch();
        if (ofElements != null && elements.match.family() != Family.NULL) {
            throw ofElements.error();
        }
    }
}
