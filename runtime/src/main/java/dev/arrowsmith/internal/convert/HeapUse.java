package dev.arrowsmith.internal.convert;

import dev.arrowsmith.internal.schema.Field;
import java.util.Map;
import java.util.TreeMap;

/** The least heap that reading a column takes. Its readers note it as they are made, and {@link Expansion} adds it up. */
public final class HeapUse {
    final Field encoded;

    /** The children that are read, by their position in the array. */
    final Map<Integer, HeapUse> children = new TreeMap<>();

    double bytesPerValue = Integer.BYTES;
    double bytesPerStoredByte;

    /** Starts with a reference for each value. */
    public HeapUse(Field encoded) {
        this.encoded = encoded;
    }

    /** Returns the use of a column below this one. */
    public HeapUse of(Match child) {
        if (child.position() == Match.SELF) {
            return this;
        }
        HeapUse use = new HeapUse(child.encoded());
        HeapUse known = child.position() == Match.MISSING ? null : children.putIfAbsent(child.position(), use);
        return known != null ? known : use;
    }

    /** Notes what one value takes, where that is not a reference. */
    public void takes(double bytes) {
        bytesPerValue = bytes;
    }

    /** Notes that each row gets its own copy of its text or bytes, and what a byte takes on the heap. */
    public void copiesBytes(double heapPerByte) {
        bytesPerStoredByte = heapPerByte;
    }
}
