package dev.arrowsmith.parquet.internal.filter;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares a column with values. NaN is unequal to all, and neither less nor greater.
 *
 * @param keys the values but for NaN, ascending
 * @param <K> a place on the scale
 */
record ValueTest<K extends Comparable<K>>(String column, Condition.Operator operator, Scale<K> scale, List<K> keys)
        implements RowTest {
    static RowTest of(Condition.Comparison comparison, Field column) {
        Literal first = comparison.values().getFirst();
        Scale<?> scale = Scale.of(column, first.sort());
        if (scale == null || (scale.sort() != first.sort() && first.sort() != Literal.Sort.TEXT)) {
            String problem = "it is " + FieldText.brief(column) + ", but the filter has " + first.sort().description;
            throw Failures.at(Code.TYPE, comparison.column(), problem + ", " + Failures.quote(first.text()));
        }
        return on(scale, comparison);
    }

    private static <K extends Comparable<K>> RowTest on(Scale<K> scale, Condition.Comparison comparison) {
        List<K> keys = new ArrayList<>();
        for (Literal given : comparison.values()) {
            Literal value = given.sort() == scale.sort() ? given : Literal.parse(given.text(), scale.sort());
            if (value == null) {
                String problem =
                        "it holds " + scale.sort().description + ", but the filter has " + Failures.quote(given.text());
                throw Failures.at(Code.VALUE, comparison.column(), problem);
            }
            K key = scale.ofLiteral().apply(value);
            if (key != null) {
                keys.add(key);
            }
        }
        Collections.sort(keys);
        return new ValueTest<>(comparison.column(), comparison.operator(), scale, keys);
    }

    @Override
    public boolean mayPass(Summary group) {
        if (group.nulls(column) == group.rows()) {
            return false;
        }
        boolean constant = group.isConstant(column);
        ArrayNode range = constant || scale.isStoredOrder() ? group.range(column) : null;
        if (range == null) {
            return true;
        }
        if (constant) {
            return mayPassConstant(range);
        }
        K min = scale.ofRow().of(range, 0);
        K max = scale.ofRow().of(range, 1);
        if (min == null || max == null || min.compareTo(max) > 0) {
            return true;
        }
        return switch (operator) {
            case LT, LE -> passes(min);
            case GT, GE -> passes(max);
            // The bounds leave NaN out.
            case NE -> passes(min) || passes(max) || range.type().family() == Family.FLOAT;
            case EQ -> {
                int found = Collections.binarySearch(keys, min);
                yield found >= 0 || (~found < keys.size() && keys.get(~found).compareTo(max) <= 0);
            }
        };
    }

    private boolean mayPassConstant(ArrayNode value) {
        try {
            return passes(value, 0);
        } catch (ArrowException notOfTheSort) {
            // The first row that is tested will say so.
            return true;
        }
    }

    @Override
    public BitSet passing(BitSet rows, Batch columns) {
        ArrayNode node = columns.column(column);
        if (columns.isConstant(column) && !rows.isEmpty()) {
            return passes(node, rows.nextSetBit(0)) ? (BitSet) rows.clone() : new BitSet();
        }
        BitSet passing = new BitSet(rows.length());
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            if (passes(node, row)) {
                passing.set(row);
            }
        }
        return passing;
    }

    private boolean passes(ArrayNode node, int row) {
        return node.isValid(row) && passes(scale.ofRow().of(node, row));
    }

    private boolean passes(@Nullable K key) {
        if (key == null || keys.isEmpty()) {
            return operator == Condition.Operator.NE;
        }
        return keys.size() > 1
                ? Collections.binarySearch(keys, key) >= 0
                : operator.admits(key.compareTo(keys.getFirst()));
    }
}
