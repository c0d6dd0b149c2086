package dev.arrowsmith.internal.read;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals with nulls, dictionaries and runs, so that the decoder behind it sees plain, present values alone.
 *
 * @param absent what a null reads as
 * @param immutable whether rows with the same dictionary value or run may share one Java object
 * @param <T> the Java type of a value
 */
public record ResolvingDecoder<T>(
        Decoder<T> plain, boolean nullable, @Nullable T absent, boolean immutable) implements Decoder<T> {
    /** Where a dictionary has this many values for each row, few repeat, and remembering them is a waste. */
    private static final int SPARSE_USE = 8;

    private static final int SMALL_DICTIONARY = 1024;
    private static final int MAX_DICTIONARY = 1 << 26;

    @Override
    public List<T> decode(ArrayNode node, Cells cells) {
        Present present = present(node, cells);
        return present.spread(values(node, present), cells.count(), absent);
    }

    /** Finds the cells that have a value, and refuses a null that the Java type does not admit. */
    public Present present(ArrayNode node, Cells cells) {
        return nullable
                ? Present.of(node, cells)
                : Present.required(node, cells, "the Java type is not nullable. Mark it @Nullable");
    }

    /** Reads the values that {@link #present} found for a node. */
    @SuppressWarnings("ReferenceEquality") // There is one such workspace.
    public List<T> values(ArrayNode node, Present present) {
        Cells cells = present.cells();
        // With no workspace, what is decoded is forgotten after this call.
        long worthwhile = cells.workspace == Workspace.NONE
                ? (long) SPARSE_USE * (cells.count() - 1)
                : SPARSE_USE * node.length() + SMALL_DICTIONARY;
        boolean shares = immutable
                && node.isEncoded()
                && cells.count() > 0
                && present.node().length() <= Math.min(worthwhile, MAX_DICTIONARY);
        return shares
                ? cells.workspace.dictionary(plain, present.node()).read(cells)
                : plain.decode(present.node(), cells);
    }
}
