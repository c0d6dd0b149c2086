package dev.arrowsmith.internal.abi;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Function pointers as the segments that a call needs, so that a release creates no object. It forgets none, since any may
 * be due on a full heap, and a process has only so many functions.
 */
final class Callbacks {
    /** A hash table that is at most half full. A reader that misses a new entry finds it under the lock. */
    private static volatile @Nullable MemorySegment[] table = new MemorySegment[64];

    private static int count;

    private Callbacks() {}

    static MemorySegment at(long address) {
        @Nullable MemorySegment[] known = table;
        MemorySegment callback = known[slotOf(address, known)];
        return callback != null && callback.address() == address ? callback : add(address);
    }

    private static synchronized MemorySegment add(long address) {
        MemorySegment callback = table[slotOf(address, table)];
        if (callback == null) {
            if (2 * count == table.length) {
                grow();
            }
            callback = MemorySegment.ofAddress(address);
            table[slotOf(address, table)] = callback;
            count++;
        }
        return callback;
    }

    private static void grow() {
        @Nullable MemorySegment[] larger = new MemorySegment[2 * table.length];
        for (MemorySegment callback : table) {
            if (callback != null) {
                larger[slotOf(callback.address(), larger)] = callback;
            }
        }
        table = larger;
    }

    /** Returns the slot that holds an address, or else the empty one where it belongs. */
    private static int slotOf(long address, @Nullable MemorySegment[] slots) {
        int mask = slots.length - 1;
        int hash = (int) ((address * 0x9E37_79B9_7F4A_7C15L) >>> Integer.SIZE);
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            MemorySegment callback = slots[slot];
            if (callback == null || callback.address() == address) {
                return slot;
            }
        }
    }
}
