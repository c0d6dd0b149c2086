package dev.arrowsmith.types;

import static dev.arrowsmith.kit.Probes.BIG_INTEGER;
import static dev.arrowsmith.kit.Probes.BYTES;
import static dev.arrowsmith.kit.Probes.DICTIONARY_STRING;
import static dev.arrowsmith.kit.Probes.HALF;
import static dev.arrowsmith.kit.Probes.ID;
import static dev.arrowsmith.kit.Probes.LARGE_STRING;
import static dev.arrowsmith.kit.Probes.MAP;
import static dev.arrowsmith.kit.Probes.MONEY;
import static dev.arrowsmith.kit.Probes.NESTED_TEXT;
import static dev.arrowsmith.kit.Probes.SIDE;
import static dev.arrowsmith.kit.Probes.STRING;
import static dev.arrowsmith.kit.Probes.TWO_BYTES;
import static dev.arrowsmith.kit.Probes.UINT32_VALUE;
import static dev.arrowsmith.kit.Probes.VIEW_STRING;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.kit.Exported;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.RawValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The exact format and buffers of numbers, text and bytes, with each attribute. */
@NullMarked
class ScalarExportTest {
    private static final UUID KEY = UUID.fromString("00112233-4455-6677-8899-aabbccddeeff");

    @ArrowRecord
    record Primitives(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    @ArrowRecord
    record Boxes(
            @Nullable Boolean z,
            @Nullable Byte b,
            @Nullable Short s,
            @Nullable Character c,
            @Nullable Integer i,
            @Nullable Long l,
            @Nullable Float f,
            @Nullable Double d,
            OptionalInt oi,
            OptionalLong ol,
            OptionalDouble od,
            Optional<String> os,
            @Nullable Void nothing) {}

    record Kinds(
            @ArrowColumn(kind = ArrowKind.UINT8) byte u8,
            @ArrowColumn(kind = ArrowKind.UINT16) short u16,
            @ArrowColumn(kind = ArrowKind.UINT32) int u32,
            @ArrowColumn(kind = ArrowKind.UINT64) long u64,
            @ArrowColumn(kind = ArrowKind.INT16) char signed,
            @ArrowColumn(kind = ArrowKind.INT8) Integer narrow,
            @ArrowColumn(kind = ArrowKind.INT64) short wide,
            @ArrowColumn(kind = ArrowKind.INT32) OptionalLong maybe,

            @ArrowColumn(kind = ArrowKind.FLOAT16, rounding = RoundingMode.HALF_EVEN)
            float half) {}

    record Bytes(
            @ArrowColumn(kind = ArrowKind.LARGE_BINARY) byte[] large,
            @ArrowColumn(kind = ArrowKind.BINARY_VIEW) byte[] view,
            @ArrowColumn(kind = ArrowKind.INT8) byte[] list,
            @ArrowColumn(kind = ArrowKind.UTF8) Side side,
            @ArrowColumn(kind = ArrowKind.UTF8) UUID id) {}

    record Decimals(
            @ArrowColumn(scale = 2) BigDecimal plain,

            @ArrowColumn(scale = 1, kind = ArrowKind.DECIMAL32)
            BigDecimal small,

            @ArrowColumn(scale = -2, kind = ArrowKind.DECIMAL64)
            BigDecimal hundreds,

            @ArrowColumn(scale = 40, precision = 41) BigDecimal wide,

            @ArrowColumn(scale = 2, precision = 3, rounding = RoundingMode.HALF_UP)
            BigDecimal rounded,

            @ArrowColumn(precision = 76) BigInteger whole) {}

    @Test
    void primitivesHaveTheirSignedKinds() {
        Exported.roundTrip(
                ScalarExportTest_PrimitivesArrow.CODEC,
                List.of(
                        new Primitives(
                                true,
                                Byte.MIN_VALUE,
                                Short.MIN_VALUE,
                                '\uffff',
                                Integer.MIN_VALUE,
                                Long.MIN_VALUE,
                                -0f,
                                Double.MIN_VALUE),
                        new Primitives(false, (byte) 1, (short) 2, 'A', 4, 5, 6.5f, Double.NEGATIVE_INFINITY)),
                """
                z b bits=10
                b c [-128, 1]
                s s [-32768, 2]
                c S [65535, 65]
                i i [-2147483648, 4]
                l l [-9223372036854775808, 5]
                f f [-0.0, 6.5]
                d g [4.9E-324, -Infinity]
                """);
    }

    @Test
    void boxesAndOptionalsAreNullable() {
        Exported.roundTrip(
                ScalarExportTest_BoxesArrow.CODEC,
                List.of(
                        new Boxes(
                                null,
                                null,
                                null,
                                null,
                                null,
                                null,
                                null,
                                null,
                                OptionalInt.empty(),
                                OptionalLong.empty(),
                                OptionalDouble.empty(),
                                Optional.empty(),
                                null),
                        new Boxes(
                                true,
                                (byte) -1,
                                (short) -2,
                                '\uffff',
                                -4,
                                -5L,
                                6f,
                                7d,
                                OptionalInt.of(-8),
                                OptionalLong.of(9),
                                OptionalDouble.of(0.5),
                                Optional.of("a"),
                                null)),
                """
                z b? valid=01 bits=01
                b c? valid=01 [0, -1]
                s s? valid=01 [0, -2]
                c S? valid=01 [0, 65535]
                i i? valid=01 [0, -4]
                l l? valid=01 [0, -5]
                f f? valid=01 [0.0, 6.0]
                d g? valid=01 [0.0, 7.0]
                oi i? valid=01 [0, -8]
                ol l? valid=01 [0, 9]
                od g? valid=01 [0.0, 0.5]
                os u? valid=01 [0, 0, 1] 'a'
                nothing n? rows=2
                """);
    }

    @Test
    void aKindOfTheSameWidthKeepsTheBits() {
        Exported.roundTrip(
                ScalarExportTest_KindsArrow.CODEC,
                List.of(new Kinds(
                        (byte) -1, (short) -1, -1, -1, '\uffff', -128, (short) -3, OptionalLong.of(-4), 1.5f)),
                """
                u8 C [255]
                u16 S [65535]
                u32 I [4294967295]
                u64 L [18446744073709551615]
                signed s [-1]
                narrow c [-128]
                wide l [-3]
                maybe i? [-4]
                half e [1.5]
                """);
    }

    @Test
    void aKindOfAnotherWidthIsRangeChecked() {
        UINT32_VALUE.writes(List.of(0L, 4_294_967_295L), "v I [0, 4294967295]");
        UINT32_VALUE.refusesToWrite(
                List.of(0L, 4_294_967_296L), Code.VALUE, "Column 'v', row 1", "UINT32", "wider kind");
        UINT32_VALUE.refusesToWrite(List.of(-1L), Code.VALUE, "found -1");
        HALF.writes(List.of(65_504f, Float.NaN), "v e [65504.0, NaN]");
        HALF.refusesToWrite(List.of(0.1f), Code.VALUE, "rounding");
        HALF.refusesToWrite(List.of(1e5f), Code.VALUE, "FLOAT32");
        assertThat(Exported.text(
                        ScalarExportTest_KindsArrow.CODEC,
                        List.of(new Kinds((byte) 0, (short) 0, 0, 0, 'a', 0, (short) 0, OptionalLong.empty(), 2049f))))
                .endsWith("half e [2048.0]\n");
    }

    @Test
    void textInEachLayout() {
        STRING.writes(asList("a", null, "", "é\uD83D\uDE00"), "v u? valid=1011 [0, 1, 1, 1, 7] 'aé\uD83D\uDE00'");
        LARGE_STRING.writes(List.of("ab", "c"), "v U [0, 2, 3] 'abc'");
        VIEW_STRING.writes(
                List.of("twelve bytes", "thirteen byte"),
                "v vu 0c0000007477656c7665206279746573 0d000000746869720000000000000000 'thirteen byte'");
        DICTIONARY_STRING.writes(List.of("b", "a", "b"), "v i [0, 1, 0]\n  (dictionary) u [0, 1, 2] 'ba'");
        SIDE.writes(
                asList(Side.SELL, null), "v c? valid=10 [1, 0]\n  (dictionary) u [0, 3, 7, 17] 'BUYSELLSELL_SHORT'");
    }

    @Test
    void noRowsAndEmptyStringsHaveAZeroOffsetAndADataPointer() {
        STRING.writes(List.of(), "v u? [0] ''");
        STRING.writes(List.of("", ""), "v u? [0, 0, 0] ''");
        LARGE_STRING.writes(List.of(), "v U [0] ''");
        BYTES.writes(List.of(new byte[0]), "v z? [0, 0] ''");
        DICTIONARY_STRING.writes(List.of(), "v i []\n  (dictionary) u [0] ''");
        NESTED_TEXT.writes(List.of(), "v +l? [0]\n  item +l? [0]\n    item u? [0] ''");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uD83D", "\uDE00", "a\uD83Db", "\uDE00\uD83D"})
    void aLoneSurrogateIsRefusedInEveryLayout(String broken) {
        for (Probe<String> probe : List.of(STRING, LARGE_STRING, VIEW_STRING, DICTIONARY_STRING)) {
            probe.refusesToWrite(List.of("ok", "ok", broken), Code.VALUE, "Column 'v', row 2", "surrogate");
            probe.refusesToWrite(List.of("x".repeat(5000) + broken), Code.VALUE, "row 0");
            probe.refusesToWrite(List.of("ok", "ends with \uD83D", "\uDE00 starts with it"), Code.VALUE, "row 1");
        }
        MAP.refusesToWrite(List.of(Map.of(), Map.of(broken, 1)), Code.VALUE, "Column 'v[0].key', row 1");
    }

    @Test
    void textOfAnyMixOfLengthsAndAlphabetsKeepsItsRows() {
        Random random = new Random(7);
        for (int firstForeign : new int[] {0, 1, 700, 1999}) {
            List<String> texts = IntStream.range(0, 2000)
                    .mapToObj(i -> random.nextInt(9) == 0
                            ? null
                            : (i >= firstForeign && random.nextBoolean() ? "ü€\uD83D\uDE00" : "a?")
                                    .repeat(random.nextInt(40) == 0 ? 300 : random.nextInt(6)))
                    .toList();
            try (ArrowData batch = STRING.write(texts)) {
                assertThat(RawValues.of(RawReader.of(batch).child(0)))
                        .isEqualTo(texts.stream()
                                .map(text -> Objects.toString(text))
                                .toList());
            }
        }
    }

    @Test
    void bytesAndUuids() {
        BYTES.writes(asList(new byte[] {1, -1}, null), "v z? valid=10 [0, 2, 2] '01ff'");
        TWO_BYTES.writes(List.of(new byte[] {1, -1}), "v w:2 01ff");
        TWO_BYTES.refusesToWrite(List.of(new byte[3]), Code.SHAPE, "found 3 bytes");
        ID.writes(
                List.of(KEY),
                "v w:16? {ARROW:extension:name=arrow.uuid, ARROW:extension:metadata=}"
                        + " 00112233445566778899aabbccddeeff");
        Exported.roundTrip(
                ScalarExportTest_BytesArrow.CODEC,
                List.of(new Bytes(new byte[] {1}, new byte[] {2}, new byte[] {3, -4}, Side.BUY, KEY)),
                """
                large Z [0, 1] '01'
                view vz 01000000020000000000000000000000
                list +l [0, 2]
                  item c [3, -4]
                side u [0, 3] 'BUY'
                id u [0, 36] '00112233-4455-6677-8899-aabbccddeeff'
                """);
    }

    @Test
    void decimalsInEachWidth() {
        BigDecimal value = new BigDecimal("-1.5");
        Decimals row =
                new Decimals(value, value, new BigDecimal(700), value, new BigDecimal("1.005"), BigInteger.TEN.pow(40));
        assertThat(Exported.text(ScalarExportTest_DecimalsArrow.CODEC, List.of(row)))
                .isEqualTo("""
                    plain d:38,2 [-150]
                    small d:9,1,32 [-15]
                    hundreds d:18,-2,64 [7]
                    wide d:41,40,256 [-15000000000000000000000000000000000000000]
                    rounded d:3,2 [101]
                    whole d:76,0,256 [10000000000000000000000000000000000000000]
                    """);
        BIG_INTEGER.writes(
                List.of(BigInteger.TWO.pow(63), BigInteger.TWO.pow(64).negate()),
                "v d:38,0 [9223372036854775808, -18446744073709551616]");
    }

    @Test
    void aDecimalIsNeverChangedUnasked() {
        MONEY.writes(asList(new BigDecimal("9999.99"), null), "v d:6,2? valid=10 [999999, 0]");
        MONEY.refusesToWrite(List.of(new BigDecimal("1.005")), Code.VALUE, "1.005", "scale = 2", "rounding");
        MONEY.refusesToWrite(List.of(new BigDecimal("1e-999999999")), Code.VALUE, "rounding");
        MONEY.refusesToWrite(List.of(new BigDecimal("10000.00")), Code.VALUE, "precision = 6");
        MONEY.refusesToWrite(List.of(new BigDecimal("1e999999999")), Code.VALUE, "precision = 6");
        BIG_INTEGER.refusesToWrite(List.of(BigInteger.TEN.pow(38)), Code.VALUE, "precision = 38");
    }
}
