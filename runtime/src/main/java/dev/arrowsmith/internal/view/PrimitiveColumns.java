package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.Present;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.schema.Primitive;
import java.util.function.LongUnaryOperator;

/** Gives any column the plain form that a {@link PrimitiveColumn} reads. */
public final class PrimitiveColumns {
    private PrimitiveColumns() {}

    /** Views a column in place if it holds the Java type's own bits, and converts it once if not. */
    public static PrimitiveColumn of(ViewScope scope, PrimitiveReader reader, ArrayNode node) {
        Primitive primitive = reader.primitive();
        if (reader.sameBits() && !node.isEncoded()) {
            return new PrimitiveColumn(scope, primitive, node);
        }
        Expansion.requireConvertible(node);
        try (ArrayBuilder out = new ArrayBuilder(primitive.kind, node.length())) {
            for (long first = 0; first < node.length(); first += Cells.BLOCK) {
                int count = (int) Math.min(Cells.BLOCK, node.length() - first);
                Present present = Present.of(node, Cells.range(first, count));
                long[] bits = reader.bits(present.node(), present.cells());
                for (int i = 0, next = 0; i < count; i++) {
                    if (next < bits.length && present.position(next) == i) {
                        out.setBits(first + i, bits[next++]);
                    } else {
                        out.setNull(first + i);
                    }
                }
            }
            return new PrimitiveColumn(
                    scope, primitive, scope.keep(out.toArray(node.field().name())));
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
