package dev.arrowsmith.internal.read;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a dictionary or of runs, each decoded when a row first uses it.
 *
 * @param <T> the Java type of a value
 */
final class DecodedDictionary<T> {
    final ArrayNode node;
    private final Decoder<T> decoder;
    private final @Nullable Object[] values;
    private int unknown;

    DecodedDictionary(Decoder<T> decoder, ArrayNode node) {
        this.decoder = decoder;
        this.node = node;
        this.values = new Object[(int) node.length()];
        this.unknown = values.length;
    }

    List<T> read(Cells cells) {
        for (int i = 0; unknown > 0 && i < cells.count(); i++) {
            if (values[(int) cells.at(i)] == null) {
                decodeUnknown(cells);
                break;
            }
        }
        return new LazyValues<>(cells.count()) {
            @Override
            @SuppressWarnings({"unchecked", "NullAway"}) // The decoder has put a T at each of these cells.
            public T get(int position) {
                return (T) values[(int) cells.at(position)];
            }
        };
    }

    private void decodeUnknown(Cells cells) {
        long[] wanted = new long[Math.min(cells.count(), unknown)];
        int count = 0;
        for (int i = 0; i < cells.count() && count < wanted.length; i++) {
            if (values[(int) cells.at(i)] == null) {
                // Any object marks the value, so that it is listed once.
                values[(int) cells.at(i)] = wanted;
                wanted[count++] = cells.at(i);
            }
        }
        for (int i = 0; i < count; i++) {
            values[(int) wanted[i]] = null;
        }
        List<T> read = decoder.decode(node, cells.listed(wanted, count));
        for (int i = 0; i < count; i++, unknown--) {
            values[(int) wanted[i]] = read.get(i);
        }
    }
}
