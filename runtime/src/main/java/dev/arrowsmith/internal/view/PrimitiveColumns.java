package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.mapping.PrimitiveConversion;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.read.Workspace;
import dev.arrowsmith.internal.schema.Primitive;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;

/** Gives any column the plain form that a {@link PrimitiveColumn} reads. */
public final class PrimitiveColumns {
    private PrimitiveColumns() {}

    /** Views a column whose Java type is a primitive or its box. */
    public static PrimitiveColumn of(ViewedColumn<?> column) {
        PrimitiveReader reader =
                ((PrimitiveConversion<?>) column.mapping().conversion()).primitiveReader(column.source());
        return of(column, reader.primitive(), reader.sameBits(), reader::bits);
    }

    /** Views a column in place if it holds the wanted bits in order, and converts its present cells once if not. */
    static PrimitiveColumn of(
            ViewedColumn<?> column,
            Primitive primitive,
            boolean sameBits,
            BiFunction<ArrayNode, Cells, long[]> convert) {
        Selection rows = column.rows();
        if (sameBits && rows.isRange() && !rows.node().isEncoded()) {
            return new PrimitiveColumn(column.scope(), primitive, column.toArray());
        }
        Expansion.requireConvertible(rows.node(), rows.length());
        Selection present = rows.present();
        Workspace workspace = new Workspace(/* reuses= */ true);
        Cells none = Cells.range(0, 0).in(workspace);
        long[] cells = new long[(int) Math.min(Cells.BLOCK, rows.length())];
        long[] indices = new long[cells.length];
        try (ArrayBuilder out = new ArrayBuilder(primitive.kind, rows.length())) {
            for (long next = 0; next < rows.length(); workspace.recycle()) {
                int count = 0;
                for (; next < rows.length() && count < cells.length; next++) {
                    cells[count] = present.row(next);
                    if (cells[count] == Selection.HIDDEN) {
                        out.setNull(next);
                    } else {
                        indices[count++] = next;
                    }
                }
                long[] bits = count == 0 ? cells : convert.apply(present.node(), none.listed(cells, count));
                for (int i = 0; i < count; i++) {
                    out.setBits(indices[i], bits[i]);
                }
            }
            return new PrimitiveColumn(
                    column.scope(),
                    primitive,
                    column.scope().keep(out.toArray("")).blaming(rows));
        }
    }

    /** Copies a column's values, but not its nulls, in another order. */
    static PrimitiveColumn gather(PrimitiveColumn column, LongUnaryOperator sourceOf) {
        ArrayNode node = column.node();
        try (ArrayBuilder out = new ArrayBuilder(column.primitive().kind, node.length())) {
            for (long i = 0; i < node.length(); i++) {
                out.setBits(i, node.integer(sourceOf.applyAsLong(i)));
            }
            return new PrimitiveColumn(
                    column.scope(), column.primitive(), column.scope().keep(out.toArray("")));
        }
    }
}
