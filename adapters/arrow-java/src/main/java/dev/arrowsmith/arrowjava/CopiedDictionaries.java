package dev.arrowsmith.arrowjava;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/** Gives a copy of each dictionary that is asked for, since its owner may refill the vector for the next batch. */
final class CopiedDictionaries implements DictionaryProvider {
    private final VectorCopies vectors;
    private final DictionaryProvider originals;
    private final Map<Long, Dictionary> copies = new HashMap<>();

    CopiedDictionaries(VectorCopies vectors, DictionaryProvider originals) {
        this.vectors = vectors;
        this.originals = originals;
    }

    @Override
    public Dictionary lookup(long id) {
        Dictionary copy = copies.get(id);
        if (copy == null) {
            Dictionary original = originals.lookup(id);
            copy = new Dictionary(vectors.of(original.getVector()), original.getEncoding());
            copies.put(id, copy);
        }
        return copy;
    }

    @Override
    public Set<Long> getDictionaryIds() {
        return originals.getDictionaryIds();
    }
}
