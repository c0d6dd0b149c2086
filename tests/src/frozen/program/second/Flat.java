package second;

import static dev.arrowsmith.ArrowKind.*;
import static dev.arrowsmith.ArrowUnit.*;

import dev.arrowsmith.*;
import java.math.*;
import java.time.*;
import java.util.*;

/** What the SQLite table holds. The texts of its decimals and durations sort otherwise than their values. */
@ArrowRecord
public record Flat(
        long id, boolean flag, Byte tiny, Short small, Character letter, Integer number,
        @ArrowColumn(kind = UINT32) Long unsigned,
        Float single, Double precise,
        @ArrowColumn(scale = 2) BigDecimal price,
        BigInteger whole, String text, DayOfWeek day, byte[] bytes, UUID uuid, LocalDate date, LocalTime time,
        LocalDateTime local, Instant instant,
        @ArrowColumn(unit = MILLIS) Instant millis,
        @ArrowColumn(timezone = "Europe/Paris") ZonedDateTime zoned,
        Duration duration,
        @ArrowColumn(unit = SECONDS) Duration seconds) {

    static List<Flat> rows() {
        return List.of(
                row(1, "1.50", Duration.ofSeconds(9)),
                row(2, "9.50", Duration.ofMinutes(10)),
                row(3, "10.00", Duration.ofHours(2)),
                row(4, "100.00", Duration.ofNanos(-1)),
                row(5, "-123456789012345678901234567890.12", Duration.ofDays(400).plusNanos(1)),
                new Flat(6, false, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                        null, null, null, null, null, null, null));
    }

    private static Flat row(int id, String price, Duration duration) {
        Instant moment = Instant.parse("1824-02-29T12:34:56.123456789Z").plus(Duration.ofDays(20_000L * id));
        LocalDate date = LocalDate.ofInstant(moment, ZoneOffset.UTC);
        return new Flat(id, true, (byte) -id, (short) id, '\u00e9', id, 4_000_000_000L, 0.1f, 0.2,
                new BigDecimal(price), BigInteger.TEN.pow(6 * id), "007 gr\u00f6\u00dfe", DayOfWeek.of(id),
                new byte[] {0, -1}, new UUID(id, -2), date, LocalTime.MAX, date.atTime(1, 2, 3, 4), moment,
                Instant.ofEpochMilli(-id), moment.atZone(ZoneId.of("Europe/Paris")), duration,
                Duration.ofSeconds(duration.toSeconds()));
    }
}
