package dev.arrowsmith.imports;

import static dev.arrowsmith.kit.Probes.DATE;
import static dev.arrowsmith.kit.Probes.DURATION;
import static dev.arrowsmith.kit.Probes.INSTANT;
import static dev.arrowsmith.kit.Probes.INTERVAL;
import static dev.arrowsmith.kit.Probes.LOCAL;
import static dev.arrowsmith.kit.Probes.PARIS;
import static dev.arrowsmith.kit.Probes.PERIOD;
import static dev.arrowsmith.kit.Probes.TIME;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawBuffer.int32;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawBuffer;
import dev.arrowsmith.testing.ReleasedOnce;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(ReleasedOnce.class)
class TimeImportTest {
    @ParameterizedTest
    @CsvSource({"s, 1000000000", "m, 1000000", "u, 1000", "n, 1"})
    void everyUnitReadsAlikeOnBothSidesOfTheEpoch(String unit, long nanos) {
        Instant before = Instant.EPOCH.minusNanos(nanos);
        INSTANT.reads(numbers("ts" + unit + ":UTC", -1, null, 7), before, null, Instant.EPOCH.plusNanos(7 * nanos));
        LOCAL.reads(numbers("ts" + unit + ":", -1), LocalDateTime.ofInstant(before, ZoneOffset.UTC));
        DURATION.reads(numbers("tD" + unit, -1, 7), Duration.ofNanos(-nanos), Duration.ofNanos(7 * nanos));
        TIME.reads(numbers("tt" + unit, 0, 7), LocalTime.MIDNIGHT, LocalTime.ofNanoOfDay(7 * nanos));
        TIME.refuses(numbers("tt" + unit, 86_400_000_000_000L / nanos), Code.VALUE, "within one day");
        TIME.refuses(numbers("tt" + unit, -1), Code.VALUE, "within one day");
    }

    @Test
    void theLastNanosecondOf1969() {
        LOCAL.reads(numbers("tsn:", -1), LocalDateTime.parse("1969-12-31T23:59:59.999999999"));
    }

    @Test
    void theExtremeNanosecondsRoundTrip() {
        List<Instant> extremes = List.of(
                Instant.parse("1677-09-21T00:12:43.145224192Z"), Instant.parse("2262-04-11T23:47:16.854775807Z"));
        String ticks = " [-9223372036854775808, 9223372036854775807]";
        INSTANT.reads(numbers("tsn:UTC", Long.MIN_VALUE, Long.MAX_VALUE), extremes.toArray());
        INSTANT.writes(extremes, "v tsn:UTC?" + ticks);
        LOCAL.writes(
                extremes.stream()
                        .map(at -> LocalDateTime.ofInstant(at, ZoneOffset.UTC))
                        .toList(),
                "v tsn:" + ticks);
        DURATION.writes(List.of(Duration.ofNanos(Long.MIN_VALUE), Duration.ofNanos(Long.MAX_VALUE)), "v tDn" + ticks);
        INSTANT.refusesToWrite(List.of(extremes.get(0).minusNanos(1)), Code.VALUE, "unit");
        INSTANT.refusesToWrite(List.of(extremes.get(1).plusNanos(1)), Code.VALUE, "unit");
        INSTANT.refuses(numbers("tss:UTC", Long.MAX_VALUE), Code.VALUE, "beyond");
        LOCAL.refuses(numbers("tss:", Instant.MAX.getEpochSecond()), Code.VALUE, "beyond");
    }

    @ParameterizedTest
    @ValueSource(strings = {"+00:00", "Z", "Etc/UTC", "US/Eastern", "-03:30", "Mars/Olympus"})
    void aZoneNeverChangesTheInstant(String zone) {
        INSTANT.reads(numbers("tss:" + zone, 60), Instant.ofEpochSecond(60));
        PARIS.reads(numbers("tss:" + zone, 60), ZonedDateTime.parse("1970-01-01T01:01+01:00[Europe/Paris]"));
        LOCAL.refuses(numbers("tss:" + zone, 60), Code.TYPE, zone, "Use Instant");
    }

    @Test
    void aTimestampWithNoZoneIsNoInstant() {
        INSTANT.refuses(numbers("tsu:", 0), Code.TYPE, "Use LocalDateTime");
        PARIS.refuses(numbers("tsu:", 0), Code.TYPE, "Use LocalDateTime");
    }

    @Test
    void datesAreWholeDays() {
        DATE.reads(numbers("tdD", -1, null), LocalDate.of(1969, 12, 31), null);
        DATE.reads(numbers("tdm", -86_400_000, null), LocalDate.of(1969, 12, 31), null);
        DATE.refuses(numbers("tdm", 1), Code.VALUE, "whole day");
        DATE.refuses(numbers("tDs", 0), Code.TYPE, "LocalDate reads dates");
    }

    @Test
    void intervalsReadIntoWhateverHoldsThem() {
        RawArray dayTime = RawArray.of("tiD", 1, RawBuffer.NULL, int32(2, -3));
        INTERVAL.reads(numbers("tiM", -14), new ArrowInterval(-14, 0, 0));
        INTERVAL.reads(dayTime, new ArrowInterval(0, 2, -3_000_000));
        INTERVAL.reads(interval(1, -2, 3), new ArrowInterval(1, -2, 3));
        DURATION.reads(interval(0, 2, 3), Duration.ofDays(2).plusNanos(3));
        DURATION.reads(dayTime, Duration.ofDays(2).minusMillis(3));
        DURATION.refuses(interval(1, 0, 0), Code.VALUE, "no months", "ArrowInterval");
        PERIOD.reads(interval(14, 3, 0), Period.of(1, 2, 3));
        PERIOD.refuses(interval(0, 0, 1), Code.VALUE, "no time");
        PERIOD.reads(
                struct(
                                numbers("l", 3, null).name("days"),
                                numbers("c", 14, null).name("Months"),
                                numbers("i", -1, null).name("years"))
                        .validity("10"),
                Period.of(-1, 14, 3),
                null);
    }

    private static RawArray interval(int months, int days, int nanos) {
        return RawArray.of("tin", 1, RawBuffer.NULL, int32(months, days, nanos, 0));
    }
}
