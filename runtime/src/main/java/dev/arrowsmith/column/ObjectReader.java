package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.ScalarRules;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.row.RowValues;
import dev.arrowsmith.internal.row.ValueRow;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Opaque;
import dev.arrowsmith.spi.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the values that an {@link ArrowRow} has, from the readers of the declared type's parts. */
final class ObjectReader extends ValueReader<Object> {
    private final IntFunction<Object> values;

    ObjectReader(ColumnReader column) {
        super(column, null);
        this.values = present(column);
    }

    @Override
    void stage() {}

    @Override
    public Object get(int i) {
        requirePresent(i);
        return values.apply(i);
    }

    /** A producer's own flag is not held against its nulls, but a declared one is. */
    private static IntFunction<@Nullable Object> orNull(ColumnReader column) {
        IntFunction<Object> values = present(column);
        Column declared = column.match.declared();
        boolean refused =
                declared.nulls() == Column.Nulls.REFUSED && !declared.field().equals(column.match.encoded());
        return i -> {
            if (refused && column.isNull(i)) {
                throw column.rows.error(Code.NULL, i, "found null, but its field is not nullable");
            }
            return column.isNull(i) ? null : values.apply(i);
        };
    }

    private static IntFunction<Object> present(ColumnReader column) {
        Field field = column.match.declared().decoded().field();
        if (!Objects.equals(
                Opaque.typeName(column.match.declared().field()), Opaque.typeName(column.match.encoded()))) {
            column.match.requireKnownType();
        }
        Class<?> scalar = ScalarRules.naturalType(field);
        if (scalar != null) {
            ValueReader<?> reader = column.uncheckedReader(scalar, same -> ValueReaders.of(scalar, same));
            return reader::get;
        }
        return switch (field.type().family()) {
            case STRUCT -> rows(column.uncheckedReader(StructReader.class, StructReader::new), new RowHeader(field));
            case UNION -> cases(column.uncheckedReader(UnionReader.class, UnionReader::new), field);
            case MAP -> maps(column.uncheckedReader(ListReader.class, ListReader::new));
            default -> lists(column.uncheckedReader(ListReader.class, ListReader::new));
        };
    }

    private static IntFunction<Object> rows(StructReader struct, RowHeader header) {
        List<IntFunction<@Nullable Object>> members = new ArrayList<>();
        for (int k = 0; k < struct.matches.size(); k++) {
            members.add(orNull(struct.column(k)));
        }
        struct.column.use.takes(Expansion.CONTAINER_BYTES + (double) Integer.BYTES * members.size());
        DictionaryOrders orders = DictionaryOrders.of(struct, header);
        return i -> {
            @Nullable Object[] values = new Object[members.size()];
            for (int k = 0; k < values.length; k++) {
                values[k] = members.get(k).apply(i);
            }
            return new ValueRow(orders == null ? header : orders.header(), values);
        };
    }

    private static IntFunction<Object> cases(UnionReader union, Field field) {
        List<IntFunction<@Nullable Object>> cases = new ArrayList<>();
        List<RowHeader> headers = new ArrayList<>();
        for (int k = 0; k < union.matches.size(); k++) {
            cases.add(orNull(union.column(k)));
            headers.add(RowHeader.ofCase(field, k));
        }
        return i -> {
            int k = union.caseOf(i);
            return new ValueRow(
                    headers.get(k), new @Nullable Object[] {cases.get(k).apply(i)});
        };
    }

    private static IntFunction<Object> lists(ListReader lists) {
        IntFunction<@Nullable Object> elements = orNull(lists.elements());
        return i -> {
            int size = Limits.requireFits(lists.rows.node(), lists.size(i), Integer.BYTES);
            List<@Nullable Object> list = new ArrayList<>(size);
            for (int k = 0; k < size; k++) {
                list.add(elements.apply(lists.element(i, k)));
            }
            return Collections.unmodifiableList(list);
        };
    }

    /** A map that has a key twice stays the list of its entries, so that nothing is lost. */
    private static IntFunction<Object> maps(ListReader lists) {
        IntFunction<Object> entryLists = lists(lists);
        return i -> {
            List<?> entries = (List<?>) entryLists.apply(i);
            Map<@Nullable Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(entries.size());
            Set<Object> keys = HashSet.newHashSet(entries.size());
            for (Object each : entries) {
                if (!(each instanceof ValueRow entry) || !keys.add(RowValues.keyOf(entry.stored(0)))) {
                    return entries;
                }
                map.put(entry.stored(0), entry.stored(1));
            }
            return Collections.unmodifiableMap(map);
        };
    }
}
