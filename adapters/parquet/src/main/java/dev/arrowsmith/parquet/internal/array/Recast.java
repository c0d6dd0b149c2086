package dev.arrowsmith.parquet.internal.array;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.parquet.internal.schema.MemberNames;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Copies picked rows into a type that holds their values: the one that a file declares, or that of several files. What
 * already has that type is shared, and so the buffers must borrow the source.
 */
public final class Recast {
    private static final int BYTES_PER_SLOT = 16;

    private final BufferSet buffers;
    private final ByteBudget budget;
    private final RecastBytes strings;

    public Recast(BufferSet buffers, ByteBudget budget) {
        this.buffers = buffers;
        this.budget = budget;
        this.strings = new RecastBytes(buffers, budget);
    }

    private ArraySpec copy(PickedRows rows, Field target) {
        ArrayNode node = rows.node();
        if (rows.type().family() == Family.NULL) {
            return blank(target, rows.count(), node);
        }
        Field values = target.decoded(target.name());
        if (rows.type().isList() != values.type().isList()
                || (rows.type().family() == Family.STRUCT) != (values.type().family() == Family.STRUCT)) {
            throw changed(rows, target);
        }
        ArraySpec copy = switch (values.type().family()) {
            case STRUCT -> struct(rows, target);
            case LIST, MAP -> list(rows, target);
            case TEXT, BINARY -> strings.copy(rows, target);
            default -> ArraySpec.of(rows.count(), 0, 0, RecastNumbers.copy(rows, target, buffers));
        };
        // A field that admits no null has one only under a null parent, where a blank serves. A dictionary has none.
        return target.nullable() || target.dictionary() != null
                ? Sealed.withValidity(copy, rows.validity(), buffers)
                : copy;
    }

    /** The schema was fixed from the files' footers, so only a file that has changed since can fail to fit. */
    static ArrowException changed(PickedRows rows, Field target) {
        return rows.node()
                .error(
                        Code.TYPE,
                        "it is " + FieldText.brief(rows.node().field()) + " now, but the stream has "
                                + FieldText.brief(target));
    }

    private static boolean sameLayout(Field a, Field b) {
        boolean named = a.format().equals("+s");
        return a.format().equals(b.format())
                && b.dictionary() == null
                && a.fields().size() == b.fields().size()
                && IntStream.range(0, a.fields().size())
                        .allMatch(i -> (!named
                                        || a.fields()
                                                .get(i)
                                                .name()
                                                .equals(b.fields().get(i).name()))
                                && sameLayout(a.fields().get(i), b.fields().get(i)));
    }

    private ArraySpec struct(PickedRows rows, Field target) {
        return struct(
                rows,
                target,
                MemberNames.match(
                        MemberNames.of(target.fields()),
                        MemberNames.of(rows.node().field().fields())));
    }

    /** Takes the position of each of the target's members in the source, or -1. */
    public ArraySpec struct(PickedRows rows, Field target, int[] sources) {
        boolean whole = rows.isRange() && rows.count() == rows.node().length();
        ArraySpec[] members = new ArraySpec[sources.length];
        for (int i = 0; i < members.length; i++) {
            Field member = target.fields().get(i);
            if (sources[i] < 0) {
                members[i] = blank(member, rows.count(), rows.node());
            } else if (whole && sameLayout(rows.node().field().fields().get(sources[i]), member)) {
                members[i] = Reexport.of(rows.node().child(sources[i]));
            } else {
                members[i] = copy(rows.member(sources[i]), member);
            }
        }
        return ArraySpec.of(rows.count(), 0, 0).withChildren(members);
    }

    private ArraySpec list(PickedRows rows, Field target) {
        DataType type = target.type();
        int count = rows.count();
        boolean fixed = type.layout() == Layout.FIXED_LIST;
        int[] offsets = rows.offsets(fixed ? type.width() : 0, BYTES_PER_SLOT, budget);
        int[] sizes = new int[count];
        for (int i = 0; i < count; i++) {
            sizes[i] = offsets[i + 1] - offsets[i];
            if (fixed && sizes[i] != type.width()) {
                throw rows.error(Code.SHAPE, i, Failures.wrongSize(sizes[i], "elements", type.width()));
            }
        }
        Field element = target.fields().getFirst();
        ArraySpec elements = type.family() == Family.MAP
                ? struct(rows.elements(offsets), element, new int[] {0, 1})
                : copy(rows.elements(offsets), element);
        long starts = fixed ? 0 : Sealed.integers(offsets, count + 1, type.width(), buffers);
        ArraySpec lists = switch (type.layout()) {
            case FIXED_LIST -> ArraySpec.of(count, 0, 0);
            case LIST_VIEW -> ArraySpec.of(count, 0, 0, starts, Sealed.integers(sizes, count, type.width(), buffers));
            default -> ArraySpec.of(count, 0, 0, starts);
        };
        return lists.withChildren(elements);
    }

    /** Returns nulls, or zeros where the field admits no null and so stands under a null parent. */
    private ArraySpec blank(Field field, long count, FaultLocator blame) {
        DataType type = field.type();
        Layout layout = type.layout();
        double perRow = layout == Layout.FIXED_LIST ? type.width() : Math.max(1, type.width());
        budget.spend(blame, (count + 1) * perRow);
        if (layout == Layout.NULL) {
            return Sealed.nulls((int) count);
        }
        long bytes = (long) ((count + 1) * perRow);
        Buffer buffer = buffers.newBuffer(bytes, 1);
        buffer.fill(0, bytes, 0);
        long[] addresses = new long[layout.buffers];
        Arrays.fill(addresses, buffer.seal(bytes));
        boolean nulls = field.nullable() || field.dictionary() != null;
        addresses[0] = nulls ? addresses[0] : 0;
        long childRows = layout == Layout.STRUCT ? count : layout == Layout.FIXED_LIST ? count * type.width() : 0;
        ArraySpec blank = ArraySpec.of(count, nulls ? count : 0, addresses)
                .withChildren(field.fields().stream()
                        .map(child -> blank(child, childRows, blame))
                        .toArray(ArraySpec[]::new));
        return field.dictionary() == null ? blank : blank.withDictionary(blank(field.dictionary(), 0, blame));
    }
}
