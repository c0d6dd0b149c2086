package dev.arrowsmith.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes any number as a {@code BigDecimal} or a {@code BigInteger}. */
public final class Decimals {
    private Decimals() {}

    public static Decoder<BigInteger> integers(Source source) {
        return Numbers.holdsNumbers(source.type())
                ? Decoder.perCell((node, row) -> Numbers.wholeNumber(node, row, "BigInteger"))
                : source.mismatch("BigInteger", "numbers");
    }

    /** Returns a decoder for a column that is declared with a scale. */
    public static Decoder<BigDecimal> decimals(Source source, int scale) {
        if (!Numbers.holdsNumbers(source.type())) {
            return source.mismatch("BigDecimal", "numbers");
        }
        Decoder<BigDecimal> oneByOne = Decoder.perCell((node, row) -> atScale(Numbers.decimal(node, row), scale));
        boolean asDeclared =
                source.family() == Family.DECIMAL && source.type().decimal().scale() == scale;
        return !asDeclared
                ? oneByOne
                : (node, cells) -> {
                    long[] unscaled = unscaled(node, cells);
                    return unscaled == null ? oneByOne.decode(node, cells) : lazy(unscaled, cells.count(), scale);
                };
    }

    /** {@code equals} minds the scale, so a value takes the declared one wherever that loses nothing. */
    private static BigDecimal atScale(BigDecimal value, int scale) {
        BigDecimal scaled = value.setScale(scale, RoundingMode.DOWN);
        return scaled.compareTo(value) == 0 ? scaled : value;
    }

    /** Returns the cells' digits, or null unless each fits a {@code long}. */
    private static long @Nullable [] unscaled(ArrayNode node, Cells cells) {
        int words = node.type().width() / Long.BYTES;
        if (words != 2 || node.type().decimal().unsigned()) {
            return words < 2 ? Numbers.raw(node, cells) : null;
        }
        MemorySegment stored = node.buffers().values();
        long[] unscaled = cells.longs(cells.count());
        long beyondLow = 0;
        for (int i = 0; i < cells.count(); i++) {
            long word = 2 * (node.offset() + cells.at(i));
            unscaled[i] = stored.getAtIndex(JAVA_LONG_UNALIGNED, word);
            beyondLow |= stored.getAtIndex(JAVA_LONG_UNALIGNED, word + 1) ^ (unscaled[i] >> 63);
        }
        return beyondLow == 0 ? unscaled : null;
    }

    private static List<BigDecimal> lazy(long[] unscaled, int count, int scale) {
        return new LazyValues<>(count) {
            @Override
            public BigDecimal get(int position) {
                return BigDecimal.valueOf(unscaled[position], scale);
            }
        };
    }
}
