package dev.arrowsmith.imports;

import static dev.arrowsmith.kit.Probes.BOOLEAN;
import static dev.arrowsmith.kit.Probes.BOXED_LONG;
import static dev.arrowsmith.kit.Probes.INSTANT;
import static dev.arrowsmith.kit.Probes.INT;
import static dev.arrowsmith.kit.Probes.INTS;
import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.kit.Probes.MAP;
import static dev.arrowsmith.kit.Probes.OPTIONAL_INT;
import static dev.arrowsmith.kit.Probes.POINT;
import static dev.arrowsmith.kit.Probes.REQUIRED_STRING;
import static dev.arrowsmith.kit.Probes.SHAPE;
import static dev.arrowsmith.kit.Probes.STRING;
import static dev.arrowsmith.kit.Probes.TENSOR;
import static dev.arrowsmith.kit.Probes.VOID;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.fixedList;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.nulls;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.runs;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static dev.arrowsmith.testing.RawBuffer.int32;
import static dev.arrowsmith.testing.RawBuffer.int64;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes_TextArrow;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawBuffer;
import dev.arrowsmith.testing.RawStream;
import dev.arrowsmith.testing.ReleasedOnce;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for a batch whatever its columns are: names, nulls, empty arrays and release. */
@ExtendWith(ReleasedOnce.class)
class BatchImportTest {
    @NullMarked
    record Weather(
            @ArrowColumn(aliases = {"high", "tmax"}) double tempMax,
            @ArrowColumn(optional = true) @Nullable String note,
            @ArrowColumn(optional = true) OptionalLong station) {}

    @ArrowRecord
    record Twins(int ab, int aB) {}

    @Test
    void aTenRowBatchCutToItsLastTwo() {
        Number[] ten = {0, null, 2, 3, 4, 5, 6, 7, null, 9};
        assertThat(BOXED_LONG.read(Probe.batch(numbers("l", ten)).slice(8, 2).toData()))
                .containsExactly(null, 9L);
        assertThat(BOXED_LONG.read(Probe.batch(numbers("l", ten))
                        .validity("0000000011")
                        .slice(8, 2)
                        .toData()))
                .containsExactly(null, 9L);
    }

    @Test
    void longColumnsReadRightAcrossBlocks() {
        String[] texts = IntStream.range(0, 5000)
                .mapToObj(i -> i % 7 == 0 ? null : "é" + i)
                .toArray(String[]::new);
        RawArray batch = Probe.batch(utf8(texts).slice(3, 4997)).slice(2, 4990);
        assertThat(STRING.read(batch.toData())).isEqualTo(asList(texts).subList(5, 4995));
        assertThat(STRING.read(RawStream.of(batch).toStream()))
                .isEqualTo(asList(texts).subList(5, 4995));
        assertFails(
                Code.NULL,
                () -> LONG.read(RawStream.of(
                                Probe.batch(runs(numbers("l", 1), 3000)),
                                Probe.batch(runs(numbers("l", 1, null), 2000, 2001)))
                        .toStream()),
                "row 5000");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 8})
    void anEmptyColumnIsNeverRead(long address) {
        RawBuffer none = RawBuffer.address(address);
        RawArray ints = RawArray.of("i", 0, none, none);
        INT.reads(ints);
        BOOLEAN.reads(RawArray.of("b", 0, none, none).offset(77));
        STRING.reads(RawArray.of("u", 0, none, none, none));
        STRING.reads(RawArray.of("U", 0, none, int64(123), none));
        STRING.reads(RawArray.of("vu", 0, none, none, none));
        STRING.reads(RawArray.of("u", 2, RawBuffer.NULL, int32(0, 0, 0), none), "", "");
        INTS.reads(RawArray.of("+l", 0, none, int32(123)).children(ints));
        INTS.reads(RawArray.of("+vL", 0, none, none, none).children(ints));
        INTS.reads(list("+l", ints, 0, 0, 0), new int[0], new int[0]);
        SHAPE.reads(RawArray.of("+ud:3", 0, none, none).children(ints.name("Circle")));
    }

    @Test
    void nullsThatNoBitmapBacksAreRefused() {
        assertFails(
                Code.NULL,
                () -> BOXED_LONG.read(
                        Probe.batch(numbers("l", 1, 2).nullCount(2)).toData()),
                "null count is 2");
        assertFails(
                Code.NULL,
                () -> STRING.read(Probe.batch(utf8("a", "b")).nullCount(2).toData()),
                "no validity bitmap");
        INTS.refuses(list("+l", numbers("i", 1, 2).nullCount(2), 0, 2), Code.NULL, "v[]");
    }

    @Test
    void theNullTypeReadsIntoAnythingNullable() {
        for (RawArray column : List.of(nulls(2), nulls(2).buffers(RawBuffer.NULL), nulls(2).nullCount(0))) {
            for (Probe<?> probe : List.of(VOID, BOXED_LONG, STRING, INSTANT, INTS, TENSOR, MAP, POINT, SHAPE)) {
                probe.reads(column, null, null);
            }
            OPTIONAL_INT.reads(column, OptionalInt.empty(), OptionalInt.empty());
            LONG.refuses(column, Code.NULL, "row 0");
            REQUIRED_STRING.refuses(column, Code.NULL, "@Nullable");
        }
        VOID.reads(numbers("i", null, null), null, null);
        VOID.refuses(numbers("i", null, 1), Code.TYPE, "row 1");
    }

    @Test
    void actualNullsAreJudgedAndNeverTheFlag() {
        LONG.reads(numbers("l", null, 1).flags(RawArray.NULLABLE).slice(1, 1), 1L);
        STRING.reads(utf8(null, "a").flags(0), null, "a");
        LONG.refuses(numbers("l", 1, null).flags(0), Code.NULL, "row 1", "Use its box");
    }

    @Test
    void aNullRowIsNeverAnOrdinaryRow() {
        RawArray batch = Probe.batch(utf8("a", "b")).validity("10");
        assertFails(Code.NULL, () -> STRING.read(batch.toData()), "Row 1");
        assertFails(
                Code.NULL, () -> STRING.read(RawStream.of(batch.nullCount(-1)).toStream()), "Row 1");
        assertFails(Code.NULL, () -> Probes_TextArrow.view(batch.toData()), "Row 1");
    }

    @Test
    void metadataNeedNotBeText() {
        byte[] bytes = {-1, -2, -6};
        RawArray batch = Probe.batch(
                fixedList(1, numbers("i", 7).metadataEntries(bytes, bytes)).metadataEntries(bytes, bytes));
        assertThat(INTS.read(batch.metadataEntries(bytes, bytes).toData())).containsExactly(new int[] {7});
    }

    @ParameterizedTest
    @ValueSource(strings = {"tempMax", "temp_max", "Temp Max", "TEMP-MAX", "high", "T_Max"})
    void columnsMatchByNameInAnyOrderAndExtraOnesAreNotRead(String name) {
        RawArray unreadable =
                RawArray.of("no such format", 1, RawBuffer.address(8)).name("extra");
        assertThat(weather(
                        utf8("dry").name("NOTE"),
                        unreadable,
                        unreadable,
                        numbers("g", 21).name(name)))
                .containsExactly(new Weather(21, "dry", OptionalLong.empty()));
    }

    @Test
    void anExactMatchWinsAndTwoLooseOnesAreAnError() {
        RawArray one = numbers("g", 1);
        assertThat(weather(
                        one.copy().name("temp_max"),
                        one.copy().name("high"),
                        numbers("g", 2).name("tempMax")))
                .containsExactly(new Weather(2, null, OptionalLong.empty()));
        assertFails(
                Code.TYPE,
                () -> weather(one.copy().name("temp_max"), one.copy().name("TempMax")),
                "ambiguous",
                "[temp_max, TempMax]");
        assertFails(Code.TYPE, () -> weather(one.name("tempMax"), one), "ambiguous");
        assertFails(
                Code.TYPE,
                () -> BatchImportTest_TwinsArrow.importRows(
                        struct(one.name("AB")).toData()),
                "ambiguous");
    }

    @Test
    void aMissingColumnListsThosePresent() {
        assertFails(
                Code.TYPE,
                () -> weather(nulls(0).name("low"), nulls(0).name("note")),
                "Column 'tempMax'",
                "missing",
                "[low, note]");
        POINT.refuses(struct(numbers("i", 1).name("x")), Code.TYPE, "Column 'v.label'", "[x]");
        assertFails(Code.TYPE, () -> LONG.read(numbers("l", 1).name("v").toData()), "record batch");
    }

    private static List<Weather> weather(RawArray... columns) {
        return BatchImportTest_WeatherArrow.importRows(struct(columns).toData());
    }
}
