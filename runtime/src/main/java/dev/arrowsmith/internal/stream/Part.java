package dev.arrowsmith.internal.stream;

import dev.arrowsmith.internal.node.ArrayNode;

/** Some consecutive rows of an array. */
public record Part(ArrayNode node, long from, long to) {
    public Part(ArrayNode whole) {
        this(whole, 0, whole.length());
    }

    long length() {
        return to - from;
    }

    /** Returns the index of the first row in the node's buffers. */
    long physicalFrom() {
        return node.offset() + from;
    }
}
