package dev.arrowsmith.internal.node;

import dev.arrowsmith.internal.memory.ExpansionLimit;
import java.lang.foreign.MemorySegment;

/** Tells a copy of what an array holds from an expansion of what it only claims. */
public final class Footprint {
    /** From a byte to a long. */
    private static final int WIDEST_CONVERSION = Long.BYTES;

    private Footprint() {}

    /** Refuses to make so many bytes of an array, unless they are within the limit or in proportion to its own. */
    public static void requireAffordable(ArrayNode node, double bytes) {
        if (!ExpansionLimit.allows(bytes) && !covers(node, bytes)) {
            ExpansionLimit.require(node, bytes);
        }
    }

    /** Returns whether so many bytes are in proportion to those that an array holds. */
    public static boolean covers(ArrayNode node, double bytes) {
        return bytes <= WIDEST_CONVERSION * storedBytes(node);
    }

    /** Returns the bytes that an array and those below it hold. */
    public static double storedBytes(ArrayNode node) {
        ArrayBuffers buffers = node.buffers();
        MemorySegment validity = buffers.validity();
        double bytes = validity == null ? 0 : validity.byteSize();
        bytes += buffers.values().byteSize();
        bytes += buffers.data().byteSize();
        for (MemorySegment data : buffers.viewData()) {
            bytes += data.byteSize();
        }
        for (int i = 0; i < node.field().fields().size(); i++) {
            bytes += storedBytes(node.child(i));
        }
        return node.field().dictionary() == null ? bytes : bytes + storedBytes(node.values());
    }
}
