package dev.arrowsmith.internal.read;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one thread keeps from one block of rows to the next: arrays to stage values in, and decoded dictionaries. */
public final class Workspace {
    /** It keeps nothing, so any number of threads may use it. */
    static final Workspace NONE = new Workspace(false);

    private static final int MAX_REUSED_LENGTH = 1 << 18;

    private record Staging(Primitive type, Object array, int length) {}

    private final boolean reuses;

    /** Those before {@link #lent} are in use. Each block asks for much the same, so the next one mostly fits. */
    private final List<Staging> arrays = new ArrayList<>(0);

    private int lent;
    private @Nullable IdentityHashMap<Decoder<?>, DecodedDictionary<?>> dictionaries;

    /** Creates a workspace. One that {@code reuses} its arrays must be {@linkplain #recycle recycled}. */
    public Workspace(boolean reuses) {
        this.reuses = reuses;
    }

    /** Takes back every array, once nothing that was read from the last block is in use. */
    public void recycle() {
        lent = 0;
    }

    /** Returns an array with arbitrary contents. It is longer than asked for only if this workspace reuses it. */
    Object array(Primitive type, int length) {
        if (!reuses || length > MAX_REUSED_LENGTH) {
            return type.newArray(length);
        }
        int found = lent;
        while (found < arrays.size() && (arrays.get(found).type != type || arrays.get(found).length < length)) {
            found++;
        }
        if (found == arrays.size()) {
            int roomy = length == Cells.BLOCK ? length + 1 : length + length / 4;
            arrays.add(new Staging(type, type.newArray(roomy), roomy));
        }
        Collections.swap(arrays, lent, found);
        return arrays.get(lent++).array;
    }

    /** Returns what a decoder has read of a dictionary so far. Only its latest dictionary is remembered. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The entry is this decoder's own.
    <T> DecodedDictionary<T> dictionary(Decoder<T> decoder, ArrayNode values) {
        if (this == NONE) {
            return new DecodedDictionary<>(decoder, values);
        }
        if (dictionaries == null) {
            dictionaries = new IdentityHashMap<>(2);
        }
        DecodedDictionary<T> known = (DecodedDictionary<T>) dictionaries.get(decoder);
        if (known == null || known.node != values) {
            known = new DecodedDictionary<>(decoder, values);
            dictionaries.put(decoder, known);
        }
        return known;
    }
}
