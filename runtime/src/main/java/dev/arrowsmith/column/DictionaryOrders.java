package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.schema.Field;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives rows the values of their batch's ordered dictionaries, whose ranks the rows alone would lose. */
final class DictionaryOrders {
    private final Selection rows;
    private final RowHeader plain;
    private RowHeader current;

    // The batch is held weakly, since a reader outlives it.
    private WeakReference<@Nullable ArrayNode> batch = new WeakReference<>(null);

    private DictionaryOrders(Selection rows, RowHeader header) {
        this.rows = rows;
        this.plain = header;
        this.current = header;
    }

    /** Returns null unless the rows are a batch's own, in its own schema, and that has an ordered dictionary. */
    static @Nullable DictionaryOrders of(StructReader struct, RowHeader header) {
        Match match = struct.column.match;
        boolean own = match.position() == Match.SELF
                && match.encoded().fields().equals(header.field().fields());
        return own && ordersIn(header.field()) > 0 ? new DictionaryOrders(struct.rows, header) : null;
    }

    /**
     * Gives a batch's ordered dictionaries, which are listed in the order of its schema, the values of those that a row was
     * read from. The row may have other columns, or have them in another order.
     */
    static void seed(RowHeader source, StructBuilder columns, List<DictionaryBuilder> dictionaries) {
        List<Field> given = source.field().fields();
        List<Field> wanted = columns.column.field().fields();
        int[] from = ordersBefore(given);
        int[] to = ordersBefore(wanted);
        boolean sameOrder = columns.hasNames(given);
        for (int k = 0; k < given.size(); k++) {
            int at = sameOrder ? k : columns.positionOf(given.get(k).name());
            int count = from[k + 1] - from[k];
            boolean alike = count == to[at + 1] - to[at]
                    && given.get(k)
                            .decoded("")
                            .fields()
                            .equals(wanted.get(at).decoded("").fields());
            // Inner ones come first, since outer ones add to them.
            for (int n = count - 1; alike && n >= 0; n--) {
                dictionaries.get(to[at] + n).seed(source.orders().get(from[k] + n));
            }
        }
    }

    /** Returns the running total of some fields' ordered dictionaries, from 0 on. */
    private static int[] ordersBefore(List<Field> fields) {
        int[] totals = new int[fields.size() + 1];
        for (int k = 0; k < fields.size(); k++) {
            totals[k + 1] = totals[k] + ordersIn(fields.get(k));
        }
        return totals;
    }

    private static int ordersIn(Field field) {
        Field values = field.dictionary();
        return values != null
                ? (field.isOrdered() ? 1 : 0) + ordersIn(values)
                : field.fields().stream().mapToInt(DictionaryOrders::ordersIn).sum();
    }

    RowHeader header() {
        if (!batch.refersTo(rows.node())) {
            List<List<@Nullable Object>> orders = new ArrayList<>();
            collect(rows.node(), orders);
            current = plain.withOrders(orders);
            batch = new WeakReference<>(rows.node());
        }
        return current;
    }

    private static void collect(ArrayNode node, List<List<@Nullable Object>> orders) {
        if (node.field().dictionary() != null) {
            if (node.field().isOrdered()) {
                orders.add(valuesOf(node.values()));
            }
            collect(node.values(), orders);
        }
        for (int k = 0; k < node.field().fields().size(); k++) {
            if (ordersIn(node.field().fields().get(k)) > 0) {
                collect(node.child(k), orders);
            }
        }
    }

    private static List<@Nullable Object> valuesOf(ArrayNode dictionary) {
        RootReader root = RootReader.ofColumn(Match.of(dictionary.field(), ""));
        ValueReader<Object> reader = root.column().as(Object.class);
        int length = Expansion.of(root.heapUse()).requireRowsFit(dictionary, false);
        List<@Nullable Object> values = new ArrayList<>(length);
        while (values.size() < length) {
            int count = root.load(dictionary, values.size(), length - values.size());
            for (int i = 0; i < count; i++) {
                values.add(reader.isNull(i) ? null : reader.get(i));
            }
        }
        return values;
    }
}
