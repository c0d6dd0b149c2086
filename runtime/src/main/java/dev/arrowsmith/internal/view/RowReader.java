package dev.arrowsmith.internal.view;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.column.RootReader;
import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.spi.Decoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A decoder and its readers, bound to one schema. One thread uses it at a time.
 *
 * @param <T> the Java type of a row
 */
public final class RowReader<T> {
    /** The rows of one read take about this much heap at most, unless a single one is larger. */
    private static final int MAX_READ_BYTES = 4 << 20;

    /** A reference, and the smallest object. */
    private static final int MIN_ROW_BYTES = 12;

    private final Match match;
    private final RootReader root;
    private final Decoder<T> decoder;
    private final Expansion expansion;

    private RowReader(Match match, RootReader root, Function<ColumnReader, Decoder<T>> decoders) {
        this.match = match;
        this.root = root;
        this.decoder = decoders.apply(root.column());
        this.expansion = Expansion.of(root.heapUse());
    }

    /** Binds the rows of a record batch. */
    public static <T> RowReader<T> ofBatch(Match match, Function<ColumnReader, Decoder<T>> decoders) {
        match.requireStruct("a record");
        RootReader root = RootReader.ofBatch(match);
        root.heapUse().takes(MIN_ROW_BYTES);
        return new RowReader<>(match, root, decoders);
    }

    static <T> RowReader<T> ofColumn(Match match, Function<ColumnReader, Decoder<T>> decoders) {
        return new RowReader<>(match, RootReader.ofColumn(match), decoders);
    }

    public Match match() {
        return match;
    }

    public RootReader root() {
        return root;
    }

    /** Reads a whole array. */
    public List<T> readAll(ArrayNode node) {
        int count = expansion.requireRowsFit(node, /* absent= */ false);
        List<T> rows = new ArrayList<>(count);
        while (rows.size() < count) {
            decoder.addAll(rows, root.load(node, rows.size(), count - rows.size()));
        }
        return rows;
    }

    /** Adds at least one row, and no more than are worth holding at once. After a fault, the list has the rows before it. */
    public void readSome(ArrayNode node, long first, int wanted, List<T> rows) {
        int count = expansion.rowsWithin(node, first, wanted, MAX_READ_BYTES);
        try {
            expansion.check(node, first, first + count);
        } catch (ArrowException e) {
            // The fault may be a later row's.
            count = 1;
            expansion.check(node, first, first + count);
        }
        decoder.addAll(rows, root.load(node, first, count));
    }

    T read(ArrayNode node, long row) {
        if (match.dimension() == null) {
            expansion.check(node, row, row + 1);
        }
        root.load(node, row, 1);
        return decoder.get(0);
    }

    T readNull(ArrayNode any) {
        root.loadNull(any);
        return decoder.get(0);
    }
}
