package dev.arrowsmith.internal.read;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads Java values from the arrays of one schema. It has no state, so any number of threads may share it.
 *
 * @param <T> the Java type of a value
 */
@FunctionalInterface
public interface Decoder<T> {
    /** Returns a value for each cell, in a list that may last no longer than the arrays of their workspace. */
    List<T> decode(ArrayNode node, Cells cells);

    /** Does what {@link #decode} does for any number of cells, a block at a time. */
    default List<T> decodeAll(ArrayNode node, Cells cells) {
        if (cells.count() <= Cells.BLOCK) {
            return decode(node, cells);
        }
        Values<T> values = new Values<>(cells.count());
        for (int position = 0; position < cells.count(); position = cells.nextBlock(position)) {
            List<T> block = decode(node, cells.block(position));
            for (int i = 0; i < block.size(); i++) {
                values.put(position + i, block.get(i));
            }
        }
        return values;
    }

    /** Returns the decoder of a column that has no value to read. */
    static <T> Decoder<T> none() {
        return (node, cells) -> new ArrayList<>();
    }

    /** Returns a decoder that reads each cell on its own. */
    static <T> Decoder<T> perCell(CellReader<T> reader) {
        return (node, cells) -> {
            Values<T> values = new Values<>(cells.count());
            for (int i = 0; i < cells.count(); i++) {
                values.put(i, reader.read(node, cells.at(i)));
            }
            return values;
        };
    }

    /** Returns a decoder that converts what this one reads. */
    default <R> Decoder<R> then(Converter<T, R> converter) {
        return (node, cells) -> {
            List<T> read = decode(node, cells);
            Values<R> values = new Values<>(read.size());
            for (int i = 0; i < read.size(); i++) {
                values.put(i, converter.convert(node, cells.at(i), read.get(i)));
            }
            return values;
        };
    }

    /** Reads one row. */
    @FunctionalInterface
    interface CellReader<T> {
        T read(ArrayNode node, long row);
    }

    /** Converts the value of a row, which it is told for the sake of errors. */
    @FunctionalInterface
    interface Converter<T, R> {
        R convert(ArrayNode node, long row, T value);
    }
}
