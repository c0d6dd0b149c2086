package dev.arrowsmith.imports;

import static dev.arrowsmith.kit.Probes.BIG_INTEGER;
import static dev.arrowsmith.kit.Probes.BOOLEAN;
import static dev.arrowsmith.kit.Probes.BOXED_BOOLEAN;
import static dev.arrowsmith.kit.Probes.BOXED_LONG;
import static dev.arrowsmith.kit.Probes.BYTE;
import static dev.arrowsmith.kit.Probes.CHAR;
import static dev.arrowsmith.kit.Probes.DOUBLE;
import static dev.arrowsmith.kit.Probes.FLAGS;
import static dev.arrowsmith.kit.Probes.FLOAT;
import static dev.arrowsmith.kit.Probes.INT;
import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.kit.Probes.MONEY;
import static dev.arrowsmith.kit.Probes.OPTIONAL_INT;
import static dev.arrowsmith.kit.Probes.UINT32_BITS;
import static dev.arrowsmith.kit.Probes.UINT32_VALUE;
import static dev.arrowsmith.kit.Probes.UINT64_BITS;
import static dev.arrowsmith.testing.RawArrays.booleans;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawBuffer;
import dev.arrowsmith.testing.ReleasedOnce;
import java.lang.foreign.Arena;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers convert by value, exactly or not at all. */
@ExtendWith(ReleasedOnce.class)
class NumberImportTest {
    private static final BigInteger TWO_TO_63 = BigInteger.TWO.pow(63);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c",
                "C",
                "s",
                "S",
                "i",
                "I",
                "l",
                "L",
                "e",
                "f",
                "g",
                "d:9,0,32",
                "d:18,0,64",
                "d:38,0",
                "d:76,0,256"
            })
    void everyNumericFormatReadsIntoEveryNumericType(String format) {
        RawArray column = numbers(format, 3, 127);
        BYTE.reads(column, (byte) 3, (byte) 127);
        CHAR.reads(column, (char) 3, (char) 127);
        INT.reads(column, 3, 127);
        LONG.reads(column, 3L, 127L);
        FLOAT.reads(column, 3f, 127f);
        DOUBLE.reads(column, 3d, 127d);
        BIG_INTEGER.reads(column, BigInteger.valueOf(3), BigInteger.valueOf(127));
        MONEY.reads(numbers(format, null, 3), null, new BigDecimal("3.00"));
        BOXED_LONG.reads(numbers(format, null, 3), null, 3L);
        OPTIONAL_INT.reads(numbers(format, null, 3), OptionalInt.empty(), OptionalInt.of(3));
    }

    @Test
    void theEdgesOfEachRangeAreChecked() {
        INT.reads(numbers("l", Integer.MIN_VALUE, Integer.MAX_VALUE), Integer.MIN_VALUE, Integer.MAX_VALUE);
        INT.refuses(numbers("l", 0, 1L << 31), Code.VALUE, "row 1", "found 2147483648", "int holds", "wider");
        INT.refuses(numbers("d:38,0", Integer.MIN_VALUE - 1L), Code.VALUE, "-2147483649");
        BYTE.refuses(numbers("s", 128), Code.VALUE, "-128 to 127");
        CHAR.refuses(numbers("s", -1), Code.VALUE, "0 to 65535");
        LONG.reads(numbers("g", -0x1p63, 0x1p62), Long.MIN_VALUE, 1L << 62);
        LONG.refuses(numbers("g", 0x1p63), Code.VALUE, "long holds");
    }

    @Test
    void unsignedValuesWithTheHighBitSetReadByValue() {
        INT.reads(numbers("C", 255), 255);
        INT.reads(numbers("S", 65_535), 65_535);
        LONG.reads(numbers("I", -1), 4_294_967_295L);
        UINT32_VALUE.reads(numbers("I", -1), 4_294_967_295L);
        DOUBLE.reads(numbers("L", TWO_TO_63), 0x1p63);
        BIG_INTEGER.reads(numbers("L", -1), new BigInteger("18446744073709551615"));
        BYTE.refuses(numbers("C", 128), Code.VALUE, "found 128");
        INT.refuses(numbers("I", -1), Code.VALUE, "found 4294967295");
        LONG.refuses(numbers("L", 1, TWO_TO_63), Code.VALUE, "row 1", "found 9223372036854775808");
    }

    @Test
    void bitsAreKeptOnlyWhereKindAsksForIt() {
        UINT32_BITS.reads(numbers("I", -1, 1), -1, 1);
        UINT32_BITS.reads(numbers("l", 4_294_967_295L), -1);
        UINT64_BITS.reads(numbers("L", TWO_TO_63), Long.MIN_VALUE);
        UINT64_BITS.reads(numbers("d:20,0", TWO_TO_63), Long.MIN_VALUE);
        UINT32_BITS.refuses(numbers("i", -1), Code.VALUE, "UINT32 holds 0 to 4294967295");
        UINT64_BITS.refuses(numbers("l", -1), Code.VALUE, "UINT64");
    }

    @Test
    void fractionsAndSpecialValuesNeverChange() {
        DOUBLE.reads(numbers("f", 0.1f, Float.NaN, -0f), (double) 0.1f, Double.NaN, -0d);
        FLOAT.reads(numbers("g", 0.5, Double.NaN, Double.NEGATIVE_INFINITY), 0.5f, Float.NaN, Float.NEGATIVE_INFINITY);
        FLOAT.refuses(numbers("g", 0.1), Code.VALUE, "float cannot hold");
        FLOAT.refuses(numbers("i", (1 << 24) + 1), Code.VALUE, "16777217");
        DOUBLE.reads(numbers("l", 1L << 53, Long.MIN_VALUE), 0x1p53, -0x1p63);
        DOUBLE.refuses(numbers("l", (1L << 53) + 1), Code.VALUE, "9007199254740993");
        DOUBLE.refuses(numbers("l", Long.MAX_VALUE), Code.VALUE);
        LONG.refuses(numbers("g", 3.5), Code.VALUE, "3.5", "whole numbers");
        LONG.refuses(numbers("g", Double.NaN), Code.VALUE, "NaN");
        LONG.refuses(numbers("d:5,2", 301), Code.VALUE, "3.01");
        MONEY.refuses(numbers("f", Float.POSITIVE_INFINITY), Code.VALUE, "finite");
    }

    @Test
    void aDecimalGoesIntoADoubleOnlyIfItReadsBack() {
        DOUBLE.reads(numbers("d:5,2", 10, -1999), 0.1, -19.99);
        DOUBLE.refuses(numbers("d:38,20", new BigInteger("10000000000000000001")), Code.VALUE, "BigDecimal");
    }

    @Test
    void decimalsKeepAllTheirBits() {
        BigInteger largest = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
        BIG_INTEGER.reads(
                numbers("d:38,0", largest, largest.negate(), TWO_TO_63), largest, largest.negate(), TWO_TO_63);
        BIG_INTEGER.reads(
                numbers("d:76,0,256", largest.pow(2).negate()), largest.pow(2).negate());
        LONG.reads(numbers("d:5,-2", -123), -12_300L);
        MONEY.reads(numbers("d:10,4,64", 15_000, 12_345), new BigDecimal("1.50"), new BigDecimal("1.2345"));
        LONG.refuses(numbers("d:38,0", largest), Code.VALUE, largest.toString());
        LONG.refuses(numbers("d:10,0,32", 1), Code.LAYOUT, "precision");
        LONG.refuses(numbers("d:19,0,64", 1), Code.LAYOUT, "precision");
    }

    @Test
    void aDecimalNeedsNoAlignmentOfSixteen() {
        RawArray batch = Probe.batch(numbers("d:38,2", -150, 275))
                .allocator((size, alignment) ->
                        Arena.ofAuto().allocate(size + 8, 16).asSlice(8));
        assertThat(MONEY.read(batch.toData())).containsExactly(new BigDecimal("-1.50"), new BigDecimal("2.75"));
    }

    @Test
    void theOffsetOfBooleansCountsBitsInBothBitmaps() {
        Boolean[] eight = {true, false, null, true, false, null, true, true};
        BOXED_BOOLEAN.reads(booleans(eight), (Object[]) eight);
        BOOLEAN.reads(
                RawArray.of("b", 3, RawBuffer.NULL, RawBuffer.bits("0000000101"))
                        .offset(7),
                true,
                false,
                true);
        FLAGS.reads(
                list(
                        "+l",
                        RawArray.of("b", 20, RawBuffer.NULL, RawBuffer.bits("111" + "01" + "100000001" + "0".repeat(9)))
                                .offset(3),
                        0,
                        2,
                        11),
                new boolean[] {false, true},
                new boolean[] {true, false, false, false, false, false, false, false, true});
    }

    @Test
    void anyByteOfBool8IsABooleanButABooleanIsNoNumber() {
        BOOLEAN.reads(numbers("c", 0, 1, -7).extension("arrow.bool8", ""), false, true, true);
        BOXED_BOOLEAN.reads(numbers("c", null, 2).extension("arrow.bool8", ""), null, true);
        INT.refuses(booleans(true), Code.TYPE, "int reads numbers");
        LONG.refuses(numbers("tsn:", 1), Code.TYPE, "timestamp[ns]");
    }
}
