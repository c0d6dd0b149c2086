package dev.arrowsmith.internal.convert;

import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value of any type as a hash key, compared in place with others of that type. Its order is arbitrary, and keeps
 * colliding hashes from slowing a map.
 */
public record StoredValue(ArrayNode node, long row) implements Comparable<StoredValue> {
    @Override
    public int compareTo(StoredValue other) {
        return compare(node, row, other.node, other.row);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredValue that && compareTo(that) == 0;
    }

    private static int compare(ArrayNode a, long i, ArrayNode b, long j) {
        if (a.isNull(i) || b.isNull(j)) {
            return Boolean.compare(a.isNull(i), b.isNull(j));
        }
        if (a.isEncoded()) {
            return compare(a.values(), a.valueIndex(i), b.values(), b.valueIndex(j));
        }
        return switch (a.type().family()) {
            case BOOLEAN -> Long.compare(a.integer(i), b.integer(j));
            case STRUCT -> compareStructs(a, i, b, j);
            case LIST, MAP -> compareLists(a, i, b, j);
            case UNION ->
                a.caseOf(i) != b.caseOf(j)
                        ? Integer.compare(a.caseOf(i), b.caseOf(j))
                        : compare(a.child(a.caseOf(i)), a.caseRow(i), b.child(b.caseOf(j)), b.caseRow(j));
            default -> Arrays.compare(a.byteArray(i), b.byteArray(j));
        };
    }

    /** Nested values all hash alike, and are told apart by their order. */
    @Override
    public int hashCode() {
        boolean flat = node.field().fields().isEmpty() && !node.isEncoded();
        return flat && node.type().width() > 0 && !node.isNull(row) ? Arrays.hashCode(node.byteArray(row)) : 0;
    }

    private static int compareStructs(ArrayNode a, long i, ArrayNode b, long j) {
        int order = 0;
        for (int child = 0; order == 0 && child < a.field().fields().size(); child++) {
            order = compare(a.child(child), i, b.child(child), j);
        }
        return order;
    }

    private static int compareLists(ArrayNode a, long i, ArrayNode b, long j) {
        long size = a.size(i);
        int order = Long.compare(size, b.size(j));
        Limits.requireFits(a, size, 1);
        for (long k = 0; order == 0 && k < size; k++) {
            order = compare(a.child(0), a.start(i) + k, b.child(0), b.start(j) + k);
        }
        return order;
    }
}
