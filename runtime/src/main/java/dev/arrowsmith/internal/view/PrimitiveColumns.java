package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.array.PrimitiveColumn;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.NumberConversion;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.schema.Primitive;
import java.util.function.BiConsumer;

/** Gives any column the plain form that a {@link PrimitiveColumn} reads. */
public final class PrimitiveColumns {
    private PrimitiveColumns() {}

    /** Views a column whose Java type is a primitive or its box. */
    public static PrimitiveColumn of(ViewedColumn column, Primitive primitive) {
        NumberConversion conversion = new NumberConversion(primitive, column.match());
        return of(column, primitive, conversion.sameBits(), conversion::bits);
    }

    /** Views a column in place if it holds the wanted bits in order, and converts it once if not. */
    static PrimitiveColumn of(
            ViewedColumn column, Primitive primitive, boolean sameBits, BiConsumer<Selection, long[]> convert) {
        ViewRows rows = column.rows();
        if (sameBits && rows.isRange() && !rows.node().isEncoded()) {
            return new PrimitiveColumn(column.scope(), primitive, column.toArray());
        }
        Expansion.requireConvertible(rows.node(), rows.length());
        Selection block = new Selection();
        try (ArrayBuilder out = new ArrayBuilder(primitive.kind, rows.length())) {
            for (long first = 0; first < rows.length(); first += block.count()) {
                rows.select(first, block);
                long[] bits = block.scratch();
                convert.accept(block, bits);
                for (int i = 0; i < block.count(); i++) {
                    if (block.isNull(i)) {
                        out.setNull(first + i);
                    } else {
                        out.setBits(first + i, bits[i]);
                    }
                }
            }
            return new PrimitiveColumn(
                    column.scope(),
                    primitive,
                    column.scope().keep(out.toArray("")).blaming(rows));
        }
    }
}
