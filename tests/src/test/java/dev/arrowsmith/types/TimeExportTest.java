package dev.arrowsmith.types;

import static dev.arrowsmith.kit.Probes.DATE;
import static dev.arrowsmith.kit.Probes.DURATION;
import static dev.arrowsmith.kit.Probes.INSTANT;
import static dev.arrowsmith.kit.Probes.INTERVAL;
import static dev.arrowsmith.kit.Probes.LOCAL;
import static dev.arrowsmith.kit.Probes.PARIS;
import static dev.arrowsmith.kit.Probes.PERIOD;
import static dev.arrowsmith.kit.Probes.TIME;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.kit.Exported;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The exact format and buffers of dates, times and intervals, with each attribute. */
@NullMarked
class TimeExportTest {
    record Times(
            @ArrowColumn(kind = ArrowKind.DATE64) LocalDate date,
            @ArrowColumn(unit = ArrowUnit.SECONDS) LocalTime seconds,
            @ArrowColumn(unit = ArrowUnit.MILLIS) LocalTime millis,
            @ArrowColumn(unit = ArrowUnit.MICROS) LocalTime micros,
            @ArrowColumn(unit = ArrowUnit.SECONDS) Duration span,
            @ArrowColumn(unit = ArrowUnit.SECONDS) Instant at,

            @ArrowColumn(unit = ArrowUnit.MICROS, timezone = "Asia/Tokyo")
            Instant tokyo,

            @ArrowColumn(unit = ArrowUnit.SECONDS) LocalDateTime local,

            @ArrowColumn(unit = ArrowUnit.MILLIS, timezone = "+05:30")
            OffsetDateTime offset,

            @ArrowColumn(kind = ArrowKind.INTERVAL) Period period) {}

    @Test
    void timesByDefault() {
        DATE.writes(asList(LocalDate.of(1969, 12, 31), null), "v tdD? valid=10 [-1, 0]");
        TIME.writes(List.of(LocalTime.MAX), "v ttn [86399999999999]");
        DURATION.writes(List.of(Duration.ofMillis(-1500)), "v tDn [-1500000000]");
        PARIS.writes(
                List.of(ZonedDateTime.parse("1970-01-01T01:00:01+01:00[Europe/Paris]")),
                "v tsn:Europe/Paris [1000000000]");
        INTERVAL.writes(List.of(new ArrowInterval(-1, 2, -3)), "v tin [-1M2d-3ns]");
        PERIOD.writes(List.of(Period.of(1, 14, -3)), "v +s? rows=1\n  years i [1]\n  months i [14]\n  days i [-3]");
    }

    @Test
    void aCoarserUnitFloors() {
        Instant before = Instant.ofEpochMilli(-500);
        Times row = new Times(
                LocalDate.of(1969, 12, 31),
                LocalTime.MAX,
                LocalTime.MAX,
                LocalTime.MAX,
                Duration.ofMillis(-500),
                before,
                Instant.EPOCH.minusNanos(1),
                LocalDateTime.ofInstant(before, ZoneOffset.UTC),
                before.atOffset(ZoneOffset.ofHours(-8)),
                Period.of(1, 2, 3));
        assertThat(Exported.text(TimeExportTest_TimesArrow.CODEC, List.of(row))).isEqualTo("""
            date tdm [-86400000]
            seconds tts [86399]
            millis ttm [86399999]
            micros ttu [86399999999]
            span tDs [-1]
            at tss:UTC [-1]
            tokyo tsu:Asia/Tokyo [-1]
            local tss: [-1]
            offset tsm:+05:30 [-500]
            period tin [14M3d0ns]
            """);
        assertThat(TimeExportTest_TimesArrow.importRows(TimeExportTest_TimesArrow.export(List.of(row)))
                        .getFirst()
                        .offset())
                .hasToString("1970-01-01T05:29:59.500+05:30");
    }

    @Test
    void aTimeBeyondItsUnitIsRefused() {
        INSTANT.refusesToWrite(List.of(Instant.MAX), Code.VALUE, "Column 'v', row 0", "unit");
        INSTANT.refusesToWrite(List.of(Instant.MIN), Code.VALUE, "unit");
        LOCAL.refusesToWrite(List.of(LocalDateTime.of(9999, 1, 1, 0, 0)), Code.VALUE, "9999-01-01", "unit");
        PARIS.refusesToWrite(List.of(ZonedDateTime.parse("9999-01-01T00:00Z")), Code.VALUE, "unit");
        DURATION.refusesToWrite(List.of(Duration.ofDays(365 * 300)), Code.VALUE, "unit");
        DATE.refusesToWrite(List.of(LocalDate.MAX), Code.VALUE, "date32");
    }
}
