package dev.arrowsmith.adbc.internal.duckdb;

import dev.arrowsmith.adbc.internal.batch.ColumnCheck;
import dev.arrowsmith.internal.node.ArrayNode;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the maps that have a key twice, on which DuckDB fails without naming a column. */
final class RepeatedKeys implements ColumnCheck {
    @Override
    public long find(ArrayNode maps, long from) {
        ArrayNode keys = maps.child(0).child(0);
        for (long row = from; row < maps.length(); row++) {
            long size = maps.isValid(row) ? maps.size(row) : 0;
            Set<Object> seen = new HashSet<>();
            for (long i = 0; i < size && size > 1; i++) {
                if (!seen.add(valueOf(keys, maps.start(row) + i))) {
                    return row;
                }
            }
        }
        return maps.length();
    }

    @Override
    public String problem() {
        return "the map has a key twice, which DuckDB cannot hold";
    }

    /** Returns an object that equals those of equal values. */
    private static Object valueOf(ArrayNode node, long row) {
        if (node.isNull(row)) {
            return Optional.empty();
        }
        if (node.isEncoded()) {
            return valueOf(node.values(), node.valueIndex(row));
        }
        return switch (node.type().layout()) {
            case BITS -> node.integer(row);
            case FIXED, VARIABLE, VIEW -> ByteBuffer.wrap(node.byteArray(row));
            case SPARSE_UNION, DENSE_UNION ->
                List.of(node.caseOf(row), valueOf(node.child(node.caseOf(row)), node.caseRow(row)));
            case STRUCT ->
                IntStream.range(0, node.field().fields().size())
                        .mapToObj(i -> valueOf(node.child(i), row))
                        .toList();
            default ->
                LongStream.range(0, node.size(row))
                        .mapToObj(i -> valueOf(node.child(0), node.start(row) + i))
                        .toList();
        };
    }
}
