package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.read.StoredValue;
import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Refuses a set or map whose keys differ in Java but not once stored, as 1.0 and 1.00 do. No import could read it.
 *
 * @param <K> the keys
 */
final class DistinctKeys<K> {
    private final ListColumn lists;
    private final OutputColumn keys;
    private final TypeMapping<K> key;
    private final boolean keepsApart;
    private long[] fingerprints = {};

    DistinctKeys(ListColumn lists, OutputColumn keys, TypeMapping<K> key) {
        this.lists = lists;
        this.keys = keys;
        this.key = key;
        this.keepsApart = key.conversion().keepsApart();
    }

    /** Checks a row whose {@code size} keys have just been written from {@code first} on. */
    @SuppressWarnings("unchecked") // The container's keys are those of the mapping.
    void check(long row, Object container, int size, long first) {
        if (size > 1 && (!keepsApart || container instanceof IdentityHashMap<?, ?>) && mayCollide(size, first)) {
            compare(row, (Set<K>) (container instanceof Map<?, ?> map ? map.keySet() : container), size);
        }
    }

    private boolean mayCollide(int size, long first) {
        if (fingerprints.length < size) {
            fingerprints = new long[size];
        }
        for (int i = 0; i < size; i++) {
            fingerprints[i] = keys.fingerprint(first + i);
        }
        Arrays.sort(fingerprints, 0, size);
        for (int i = 1; i < size; i++) {
            if (fingerprints[i] == fingerprints[i - 1]) {
                return true;
            }
        }
        return false;
    }

    /** Stores the keys on their own, since a column that is still being built cannot be read. */
    private void compare(long row, Set<K> values, int size) {
        try (BufferSet buffers = new BufferSet()) {
            OutputColumn column =
                    key.conversion().column(Slot.root(buffers, row).member("", key.admitsNull()));
            column.reserve(size);
            Container.writeAll(values, size, key.conversion().sink(column), 0);
            try (ImportedArray stored = ImportedArray.of(key.field(""), column.finish(size), buffers)) {
                ArrayNode node = stored.open();
                Set<StoredValue> seen = HashSet.newHashSet(size);
                for (int i = 0; i < size; i++) {
                    if (!seen.add(new StoredValue(node, i))) {
                        throw lists.error(
                                Code.VALUE,
                                row,
                                "element " + i + " equals an earlier one once stored, which a Set or the keys of a"
                                        + " Map cannot hold. Use a List");
                    }
                }
            }
        }
    }
}
