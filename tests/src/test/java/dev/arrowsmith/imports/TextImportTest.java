package dev.arrowsmith.imports;

import static dev.arrowsmith.kit.Probes.BYTES;
import static dev.arrowsmith.kit.Probes.ID;
import static dev.arrowsmith.kit.Probes.INTS;
import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.kit.Probes.OPTIONAL_STRING;
import static dev.arrowsmith.kit.Probes.REQUIRED_STRING;
import static dev.arrowsmith.kit.Probes.SET;
import static dev.arrowsmith.kit.Probes.SIDE;
import static dev.arrowsmith.kit.Probes.STRING;
import static dev.arrowsmith.kit.Probes.TWO_BYTES;
import static dev.arrowsmith.testing.RawArrays.binary;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.text;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static dev.arrowsmith.testing.RawBuffer.hex;
import static dev.arrowsmith.testing.RawBuffer.int32;
import static dev.arrowsmith.testing.RawBuffer.int64;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawBuffer;
import dev.arrowsmith.testing.RawStream;
import dev.arrowsmith.testing.ReleasedOnce;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(ReleasedOnce.class)
class TextImportTest {
    private static final String LONG_TEXT = "größer als zwölf \uD83D\uDE00";
    private static final UUID KEY = UUID.fromString("00112233-4455-6677-8899-aabbccddeeff");

    @ParameterizedTest
    @ValueSource(strings = {"u", "U", "vu"})
    void everyTextLayoutReadsAlike(String format) {
        STRING.reads(text(format, "a", "", null, LONG_TEXT, "\uFFFD\0"), "a", "", null, LONG_TEXT, "\uFFFD\0");
        STRING.reads(text(format, "", ""), "", "");
        OPTIONAL_STRING.reads(text(format, null, "a"), Optional.empty(), Optional.of("a"));
        SIDE.reads(text(format, "SELL", null, "sell short"), Side.SELL, null, Side.SELL_SHORT);
        ID.reads(text(format, KEY.toString().toUpperCase(Locale.ROOT), null), KEY, null);
        STRING.refuses(
                binary(format, new byte[] {'a'}, new byte[] {(byte) 0xc3}, new byte[] {(byte) 0xa9}),
                Code.VALUE,
                "row 1",
                "UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"z", "Z", "vz", "w:16"})
    void everyBinaryLayoutReadsAlike(String format) {
        byte[] bytes = HexFormat.of().parseHex("00112233445566778899aabbccddeeff");
        BYTES.reads(binary(format, null, bytes), null, bytes);
        ID.reads(binary(format, null, bytes), null, KEY);
        TWO_BYTES.refuses(binary(format, bytes), Code.SHAPE, "found 16 bytes", "asks for 2");
        STRING.refuses(binary(format, bytes), Code.VALUE, "row 0", "UTF-8");
        STRING.reads(binary(format, null, "sixteen bytes: !".getBytes(UTF_8)), null, "sixteen bytes: !");
    }

    @Test
    void theDataBufferIsSizedByTheLastOffset() {
        STRING.reads(RawArray.of("u", 3, RawBuffer.NULL, int32(1, 2, 3, 4), RawBuffer.text("abcd")), "b", "c", "d");
        BYTES.reads(
                RawArray.of("Z", 2, RawBuffer.NULL, int64(2, 3, 4), hex("0a0b0c0d")), new byte[] {12}, new byte[] {13});
    }

    @Test
    void shortViewsNeedNoDataBuffer() {
        RawArray views = text("vu", "foo", "bar", "baz");
        assertThat(views.bufferList()).hasSize(3);
        STRING.reads(views, "foo", "bar", "baz");
        STRING.reads(views.buffer(2, RawBuffer.NULL), "foo", "bar", "baz");
    }

    @Test
    void extensionTypesReadAsTheirStorage() {
        STRING.reads(utf8("{}").extension("arrow.json", ""), "{}");
        LONG.reads(numbers("l", 7).extension("someone.else", "?"), 7L);
    }

    @Test
    void textThatIsNoConstantOrUuidIsRefused() {
        SIDE.refuses(utf8("BUY", "BUY-"), Code.VALUE, "row 1", "\"BUY-\"");
        SIDE.refuses(utf8("BUY", "HOLD"), Code.VALUE, "row 1", "\"HOLD\"", "[BUY, SELL, SELL_SHORT]");
        ID.refuses(utf8("1-2-3-4-5"), Code.VALUE, "8-4-4-4-12");
        ID.refuses(text("z", "short"), Code.VALUE, "5 bytes");
        ID.refuses(text("w:2", "ab"), Code.TYPE, "16 bytes");
        STRING.refuses(numbers("l", 1), Code.TYPE, "int64");
    }

    @Test
    void aDictionaryIsReadOnlyWhereItIsUsed() {
        SIDE.reads(dictionary(utf8("HOLD", "BUY"), 1, 1), Side.BUY, Side.BUY);
        REQUIRED_STRING.reads(dictionary(utf8(null, "a"), 1), "a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "C", "s", "S", "i", "I", "l", "L"})
    void aValidIndexOfANullValueIsANull(String index) {
        STRING.reads(numbers(index, 1, 0, null).dictionary(utf8("a", null)), null, "a", null);
        INTS.reads(
                numbers(index, 1, 0)
                        .dictionary(list("+l", numbers("i", 4), 0, 1, 1).validity("10")),
                null,
                new int[] {4});
        LONG.refuses(numbers(index, 0, 1).dictionary(numbers("l", 5, null)), Code.NULL, "row 1");
        STRING.refuses(numbers(index, 0, 2).dictionary(utf8("a", "b")), Code.OFFSET, "row 1", "index 2");
    }

    @Test
    void eachBatchHasItsOwnDictionary() {
        RawStream text = RawStream.of(
                Probe.batch(dictionary(utf8("foo"), 0)), Probe.batch(dictionary(utf8("bar", "foo"), 0, 1)));
        assertThat(STRING.read(text.toStream())).containsExactly("foo", "bar", "foo");
        RawStream deep = RawStream.of(
                Probe.batch(list("+l", dictionary(utf8("foo"), 0), 0, 1)),
                Probe.batch(list("+l", dictionary(utf8("bar", "foo"), 0), 0, 1)));
        assertThat(SET.read(deep.toStream())).containsExactly(Set.of("foo"), Set.of("bar"));
    }

    @Test
    void rowsNeverShareAMutableValue() {
        List<byte[]> read =
                BYTES.read(Probe.batch(dictionary(text("z", "a"), 0, 0)).toData());
        assertThat(read.get(0)).isEqualTo(read.get(1)).isNotSameAs(read.get(1));
    }
}
