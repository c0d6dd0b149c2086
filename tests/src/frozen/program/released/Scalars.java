package released;

import static dev.arrowsmith.ArrowKind.*;
import static dev.arrowsmith.ArrowUnit.*;

import dev.arrowsmith.*;
import java.time.*;
import java.util.*;

/** Text, bytes and times, with no word on nullness. */
@ArrowRecord
public record Scalars(
        String text,
        @ArrowColumn(kind = LARGE_UTF8) String large,
        @ArrowColumn(kind = UTF8_VIEW) String view,
        @ArrowColumn(dictionary = true) String repeated,
        Optional<String> maybe,
        byte[] bytes,
        @ArrowColumn(kind = LARGE_BINARY) byte[] largeBytes,
        @ArrowColumn(kind = BINARY_VIEW) byte[] viewBytes,
        @ArrowColumn(shape = 2) byte[] fixedBytes,
        DayOfWeek day,
        @ArrowColumn(kind = UTF8) DayOfWeek dayName,
        UUID id,
        @ArrowColumn(kind = UTF8) UUID idText,
        LocalDate date,
        @ArrowColumn(kind = DATE64) LocalDate date64,
        LocalTime time,
        @ArrowColumn(unit = SECONDS) LocalTime seconds,
        Duration duration,
        Instant instant,
        @ArrowColumn(unit = MILLIS, timezone = "+05:30") Instant millis,
        LocalDateTime local,
        @ArrowColumn(unit = MICROS, timezone = "-05:00") OffsetDateTime offset,
        @ArrowColumn(timezone = "Europe/Paris") ZonedDateTime zoned,
        Period period,
        @ArrowColumn(kind = INTERVAL) Period packed,
        ArrowInterval interval) {

    static List<Scalars> rows() {
        String text = "gr\u00f6\u00dfe \ud83d\ude00, too long for a view";
        byte[] bytes = {0, -1};
        UUID id = new UUID(1, -2);
        Instant moment = Instant.parse("2024-02-29T12:34:56.123456789Z");
        Instant second = Instant.ofEpochSecond(-1);
        LocalDate date = LocalDate.of(2024, 2, 29);
        return List.of(
                new Scalars(text, text, text, text, Optional.of(""), bytes, bytes, bytes, bytes, DayOfWeek.SUNDAY,
                        DayOfWeek.FRIDAY, id, id, date, date, LocalTime.MAX, LocalTime.NOON, Duration.ofNanos(-1),
                        moment, second, date.atTime(1, 2, 3, 4), second.atOffset(ZoneOffset.ofHours(-5)),
                        moment.atZone(ZoneId.of("Europe/Paris")), Period.of(1, 14, -3), Period.of(1, 2, 3),
                        new ArrowInterval(1, 2, 3001)),
                new Scalars(null, null, null, null, Optional.empty(), null, null, null, null, null, null, null, null,
                        null, null, null, null, null, null, null, null, null, null, null, null, null));
    }
}
