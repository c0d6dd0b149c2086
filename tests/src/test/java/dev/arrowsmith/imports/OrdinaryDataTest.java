package dev.arrowsmith.imports;

import static dev.arrowsmith.kit.Probes.BIG_INTEGER;
import static dev.arrowsmith.kit.Probes.BOOLEAN;
import static dev.arrowsmith.kit.Probes.BOXED_BOOLEAN;
import static dev.arrowsmith.kit.Probes.BOXED_LONG;
import static dev.arrowsmith.kit.Probes.BYTES;
import static dev.arrowsmith.kit.Probes.CHAR;
import static dev.arrowsmith.kit.Probes.DATE;
import static dev.arrowsmith.kit.Probes.DOUBLE;
import static dev.arrowsmith.kit.Probes.DURATION;
import static dev.arrowsmith.kit.Probes.FLOAT;
import static dev.arrowsmith.kit.Probes.ID;
import static dev.arrowsmith.kit.Probes.INSTANT;
import static dev.arrowsmith.kit.Probes.INT;
import static dev.arrowsmith.kit.Probes.INTS;
import static dev.arrowsmith.kit.Probes.LOCAL;
import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.kit.Probes.MAP;
import static dev.arrowsmith.kit.Probes.MONEY;
import static dev.arrowsmith.kit.Probes.NESTED_TEXT;
import static dev.arrowsmith.kit.Probes.OFFSET;
import static dev.arrowsmith.kit.Probes.OPTIONAL_INT;
import static dev.arrowsmith.kit.Probes.PARIS;
import static dev.arrowsmith.kit.Probes.PERIOD;
import static dev.arrowsmith.kit.Probes.POINT;
import static dev.arrowsmith.kit.Probes.ROUTE;
import static dev.arrowsmith.kit.Probes.SHAPE;
import static dev.arrowsmith.kit.Probes.SIDE;
import static dev.arrowsmith.kit.Probes.STRING;
import static dev.arrowsmith.kit.Probes.TENSOR;
import static dev.arrowsmith.kit.Probes.TIME;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.booleans;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.text;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.kit.Probes_DayArrow;
import dev.arrowsmith.kit.Probes_MomentArrow;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.ReleasedOnce;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns as CSV readers, data frames and databases give them, where that is not the type that was declared. */
@ExtendWith(ReleasedOnce.class)
class OrdinaryDataTest {
    private static final LocalDate DAY = LocalDate.of(2024, 3, 4);
    private static final Instant NOON = Instant.parse("2024-03-04T12:00:00Z");

    @ArrowRecord
    record Blanks(String note, Double amount, LocalDate day) {}

    @ArrowTable
    record BlankColumns(StringColumn note, List<Double> amount, LocalDate[] day) {}

    static Stream<RawArray> blanks() {
        return Stream.of(
                numbers("g", null, null),
                numbers("l", null, null),
                booleans(null, null),
                utf8(null, null),
                list("+l", utf8(), 0, 0, 0).validity("00"));
    }

    @ParameterizedTest
    @MethodSource("blanks")
    void aColumnWithNoValuesReadsAsNullsWhateverItsType(RawArray blank) {
        for (Probe<?> probe : List.of(
                STRING,
                BYTES,
                SIDE,
                ID,
                BOXED_LONG,
                BOXED_BOOLEAN,
                MONEY,
                DATE,
                INSTANT,
                OFFSET,
                PERIOD,
                INTS,
                TENSOR,
                MAP,
                POINT,
                SHAPE,
                NESTED_TEXT)) {
            assertThat(probe.read(Probe.batch(blank).toData())).containsExactly(null, null);
        }
        OPTIONAL_INT.reads(blank, OptionalInt.empty(), OptionalInt.empty());
        DOUBLE.refuses(blank, Code.NULL, "row 0");
    }

    @ParameterizedTest
    @MethodSource("blanks")
    void aColumnWithNoRowsReadsIntoAnyType(RawArray blank) {
        for (Probe<?> probe : List.of(BOOLEAN, CHAR, DOUBLE, BIG_INTEGER, TIME, DURATION, LOCAL, ROUTE)) {
            probe.reads(blank.copy().slice(0, 0).nullCount(0));
        }
        INTS.reads(list("+l", blank.copy(), 0, 0), new int[0]);
        ROUTE.reads(list("+l", blank.copy(), 0, 0), List.of());
    }

    @ParameterizedTest
    @MethodSource("blanks")
    void viewsAndTablesReadABlankColumnToo(RawArray blank) {
        RawArray batch = struct(
                blank.copy().name("note"),
                blank.copy().name("amount"),
                blank.copy().name("day"));
        try (var view = OrdinaryDataTest_BlanksArrow.view(batch.copy().toData())) {
            assertThat(view.columns().note().nullCount()).isEqualTo(2);
            assertThat(view.columns().amount().nullCount()).isEqualTo(2);
            assertThat(view.columns().day().isNull(1)).isTrue();
            assertThat(view.row(1)).isEqualTo(new Blanks(null, null, null));
        }
        BlankColumns table = OrdinaryDataTest_BlankColumnsArrow.importTable(batch.toData());
        try (StringColumn notes = table.note()) {
            assertThat(notes.nullCount()).isEqualTo(2);
            assertThat(table.amount()).containsExactly(null, null);
            assertThat(table.day()).containsExactly(null, null);
        }
    }

    @Test
    void theTypeCountsOnceAValueIsPresent() {
        RawArray flags = booleans(null, true);
        for (Probe<?> probe : List.of(
                STRING,
                BYTES,
                SIDE,
                ID,
                BOXED_LONG,
                OPTIONAL_INT,
                MONEY,
                DATE,
                INSTANT,
                PERIOD,
                INTS,
                TENSOR,
                MAP,
                POINT,
                SHAPE,
                NESTED_TEXT)) {
            probe.refuses(flags, Code.TYPE, "row 1", "found bool", "\"true\"");
        }
        INTS.refuses(list("+l", booleans(true), 0, 1), Code.TYPE, "'v[0]', row 0");
        ROUTE.refuses(list("+l", booleans(true), 0, 1), Code.TYPE, "'v[0]', row 0");
    }

    @Test
    void aViewJudgesAColumnsTypeAtItsFirstUse() {
        RawArray batch = struct(
                numbers("l", 7).name("note"),
                utf8("1.5").name("amount"),
                numbers("tsn:UTC", 0).name("day"));
        try (var view = OrdinaryDataTest_BlanksArrow.view(batch.toData())) {
            assertThat(view.columns().amount().get(0)).isEqualTo(1.5);
            assertFails(Code.TYPE, () -> view.columns().note(), "'note', row 0");
            assertFails(Code.TYPE, () -> view.columns().day().ticks(), "'day', row 0");
        }
        try (var view = Probes_MomentArrow.view(Probe.batch(numbers("tDn", 1)).toData())) {
            assertFails(Code.TYPE, () -> view.columns().v().ticks(), "found duration");
        }
        try (var view = Probes_DayArrow.view(Probe.batch(utf8("2024-03-04")).toData())) {
            assertThat(view.columns().v().ticks().get(0)).isEqualTo(DAY.toEpochDay());
        }
    }

    @Test
    void aNumberIsNoStringSinceItsLeadingZerosAreLost() {
        STRING.refuses(
                numbers("l", null, 1234),
                Code.TYPE,
                "Column 'v', row 1: found int64 (\"l\") with the value \"1234\", but String reads text");
    }

    @Test
    void aTimestampAtMidnightIsADateAndADateIsOneAtMidnight() {
        DATE.reads(numbers("tsn:", -86_400_000_000_000L, null), LocalDate.of(1969, 12, 31), null);
        DATE.reads(numbers("tss:", DAY.toEpochDay() * 86_400), DAY);
        DATE.refuses(numbers("tsu:", 0, 1), Code.VALUE, "row 1", "1970-01-01T00:00:00.000001", "whole day");
        DATE.refuses(numbers("tss:", 86_400L << 46), Code.VALUE, "beyond");
        DATE.refuses(numbers("tsu:UTC", 0), Code.TYPE, "no zone");
        LOCAL.reads(numbers("tdD", DAY.toEpochDay()), DAY.atStartOfDay());
        INSTANT.refuses(numbers("tdD", 0), Code.TYPE, "Instant reads timestamps");
    }

    @ParameterizedTest
    @ValueSource(strings = {"u", "U", "vu"})
    void isoTextReadsAsDatesAndTimes(String format) {
        DATE.reads(text(format, "2024-03-04", null, "2024-03-04 00:00:00"), DAY, null, DAY);
        TIME.reads(text(format, "13:30", "00:00:01.5"), LocalTime.of(13, 30), LocalTime.of(0, 0, 1, 500_000_000));
        DURATION.reads(text(format, "PT1H30M", "-PT0.001S"), Duration.ofMinutes(90), Duration.ofMillis(-1));
        LOCAL.reads(
                text(format, "2024-03-04T12:00", "2024-03-04 12:00:00.000000001", "2024-03-04", "+10000-01-01 00:00"),
                DAY.atTime(12, 0),
                DAY.atTime(12, 0, 0, 1),
                DAY.atStartOfDay(),
                LocalDateTime.of(10_000, 1, 1, 0, 0));
        INSTANT.reads(
                text(format, "2024-03-04T12:00:00Z", "2024-03-04 13:00:00+01", "2024-03-04T17:30+0530"),
                NOON,
                NOON,
                NOON);
        OFFSET.reads(text(format, "2024-03-04 08:30:00-03:30"), OffsetDateTime.parse("2024-03-04T08:30-03:30"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"03/04/2024", "2024-02-30", "2024-3-4", "24-03-04", "2024-03-04 ", "", "2024-03-04T24:00"})
    void otherTextIsNoDate(String text) {
        String found = "row 0: found \"" + text + "\"";
        for (Probe<?> probe : List.of(DATE, LOCAL, INSTANT, TIME, DURATION)) {
            probe.refuses(utf8(text), Code.VALUE, found, "ISO 8601");
        }
    }

    @Test
    void anOffsetIsNeitherAssumedNorDropped() {
        INSTANT.refuses(utf8("2024-03-04 12:00:00"), Code.VALUE, "with an offset");
        PARIS.refuses(utf8("2024-03-04"), Code.VALUE, "with an offset");
        LOCAL.refuses(utf8("2024-03-04T12:00:00Z"), Code.VALUE, "with no offset");
        DATE.refuses(utf8("2024-03-04T00:00+01:00"), Code.VALUE, "with no offset");
        DATE.refuses(utf8("2024-03-04 12:00:00"), Code.VALUE, "whole day");
        TIME.refuses(utf8("12:00+01:00"), Code.VALUE, "12:00+01:00");
    }

    @Test
    void aProducerMaySayThatItsTextIsInUtc() {
        RawArray texts = utf8("2024-03-04 12:00:00").metadata("arrowsmith.zone", "UTC");
        INSTANT.reads(texts, NOON);
        PARIS.reads(texts, ZonedDateTime.parse("2024-03-04T13:00+01:00[Europe/Paris]"));
        LOCAL.reads(texts, DAY.atTime(12, 0));
    }

    @Test
    void aTimestampWithAnOffsetKeepsIt() {
        RawArray times = withOffsets(numbers("s", 330, 0, -60)).validity("101");
        OFFSET.reads(
                times,
                OffsetDateTime.parse("2024-03-04T17:30+05:30"),
                null,
                OffsetDateTime.parse("2024-03-04T11:00-01:00"));
        INSTANT.reads(withOffsets(dictionary(numbers("s", 60), 0, 0, 0)), NOON, NOON, NOON);
        OFFSET.refuses(withOffsets(numbers("s", 0, 1081, 0)), Code.VALUE, "row 1", "1081 minutes");
        LOCAL.refuses(times, Code.TYPE, "LocalDateTime reads");
    }

    private static RawArray withOffsets(RawArray minutes) {
        long noon = NOON.toEpochMilli();
        return struct(numbers("tsm:UTC", noon, noon, noon).name("timestamp"), minutes.name("offset_minutes"))
                .extension("arrow.timestamp_with_offset", "");
    }

    @Test
    void decimalTextReadsByTheRulesForDecimals() {
        LONG.reads(utf8("9223372036854775807", "-12", "+3.00", "1e3"), Long.MAX_VALUE, -12L, 3L, 1000L);
        DOUBLE.reads(text("vu", "0.1", "-0.0", "4.9E-324"), 0.1, -0.0, Double.MIN_VALUE);
        FLOAT.reads(utf8("0.1"), 0.1f);
        MONEY.reads(utf8("12.5", null, "0.125"), new BigDecimal("12.50"), null, new BigDecimal("0.125"));
        BIG_INTEGER.reads(utf8("1" + "0".repeat(40)), BigInteger.TEN.pow(40));
        INTS.reads(list("+l", utf8("1", "2"), 0, 2), new int[] {1, 2});
        INT.refuses(utf8("1.5"), Code.VALUE, "found \"1.5\"", "whole numbers");
        INT.refuses(utf8("2147483648"), Code.VALUE, "wider type");
        DOUBLE.refuses(utf8("3.3333333333333333"), Code.VALUE, "Use BigDecimal");
        CHAR.refuses(utf8("7"), Code.TYPE, "char reads numbers");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NA", "1,234", "12d", "0x10", "", " 1", "NaN", "1_000", "1e9999999999"})
    void otherTextIsNoNumber(String text) {
        for (Probe<?> probe : List.of(INT, BOXED_LONG, FLOAT, DOUBLE, MONEY, BIG_INTEGER)) {
            probe.refuses(utf8("1", text), Code.VALUE, "row 1: found \"" + text + "\"", "plain decimal text");
        }
    }

    @Test
    @Timeout(20)
    void anEnormousNumberIsRefusedAtOnce() {
        for (String text : List.of("1e999999999", "1e-999999999", "0e999999999", "9".repeat(1_000_000))) {
            for (Probe<?> probe : List.of(LONG, DOUBLE, MONEY, BIG_INTEGER)) {
                assertFails(Code.VALUE, () -> probe.read(Probe.batch(utf8(text)).toData()), "1000 places");
            }
        }
    }

    @Test
    void zeroAndOneAreBooleans() {
        BOOLEAN.reads(numbers("l", 0, 1), false, true);
        BOXED_BOOLEAN.reads(numbers("g", 1.0, null, 0.0), true, null, false);
        BOOLEAN.refuses(numbers("l", 1, 2), Code.VALUE, "row 1: found 2, but boolean holds 0 to 1");
        BOOLEAN.refuses(numbers("c", -1), Code.VALUE, "found -1");
        BOOLEAN.reads(utf8("true", "False"), true, false);
        BOOLEAN.refuses(utf8("yes"), Code.VALUE, "\"yes\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFFv", "v\u00A0", "\u200BV"})
    void invisibleCharactersInANameAreIgnored(String name) {
        assertThat(INT.read(struct(numbers("i", 7).name(name)).toData())).containsExactly(7);
    }

    @Test
    void messagesShowInvisibleCharacters() {
        RawArray other = struct(numbers("i", 7).name("\uFEFFa\u00A0b"));
        assertFails(Code.TYPE, () -> INT.read(other.toData()), "[\\uFEFFa\\u00A0b]");
        RawArray marked = struct(utf8("1\u00A0000\r").name("\uFEFFv"));
        assertFails(Code.VALUE, () -> INT.read(marked.toData()), "Column '\\uFEFFv'", "\"1\\u00A0000\\u000D\"");
        SIDE.reads(utf8("\uFEFFbuy"), Side.BUY);
    }
}
