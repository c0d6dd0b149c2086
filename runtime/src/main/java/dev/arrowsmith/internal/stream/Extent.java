package dev.arrowsmith.internal.stream;

import dev.arrowsmith.internal.node.ArrayNode;

/** The smallest range that holds some ranges. */
final class Extent {
    long from = Long.MAX_VALUE;
    long to;

    void add(long start, long size) {
        if (size > 0) {
            from = Math.min(from, start);
            to = Math.max(to, start + size);
        }
    }

    long size() {
        return Math.max(0, to - from);
    }

    Part of(ArrayNode node) {
        return new Part(node, to - size(), to);
    }
}
