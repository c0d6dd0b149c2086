package second;

import static dev.arrowsmith.ArrowKind.*;
import static dev.arrowsmith.ArrowUnit.*;

import dev.arrowsmith.*;
import java.math.*;
import java.time.*;
import java.util.*;

/** Every form that {@code Parquet.write} took. */
@ArrowRecord
public record Wide(
        long id, boolean flag, Byte tiny, Short small, Character letter, Integer number,
        @ArrowColumn(kind = UINT8) Integer narrow,
        @ArrowColumn(kind = UINT32) Long unsigned,
        @ArrowColumn(kind = UINT64) Long bits,
        Float single, Double precise,
        @ArrowColumn(scale = 2) BigDecimal decimal,
        @ArrowColumn(scale = 2, kind = DECIMAL32) BigDecimal decimal32,
        @ArrowColumn(scale = 3, kind = DECIMAL64) BigDecimal decimal64,
        BigInteger whole, String text,
        @ArrowColumn(kind = LARGE_UTF8) String large,
        @ArrowColumn(kind = UTF8_VIEW) String view,
        @ArrowColumn(dictionary = true) String repeated,
        Optional<String> maybe, DayOfWeek day, byte[] bytes,
        @ArrowColumn(shape = 2) byte[] fixedBytes,
        UUID uuid,
        @ArrowColumn(kind = UTF8) UUID uuidText,
        LocalDate date,
        @ArrowColumn(kind = DATE64) LocalDate date64,
        LocalTime time,
        @ArrowColumn(unit = MILLIS) LocalTime timeMillis,
        Instant instant,
        @ArrowColumn(unit = MICROS) Instant instantMicros,
        @ArrowColumn(unit = SECONDS) Instant instantSeconds,
        LocalDateTime local,
        @ArrowColumn(unit = MILLIS) LocalDateTime localMillis,
        @ArrowColumn(unit = MICROS, timezone = "-05:00") OffsetDateTime offset,
        @ArrowColumn(timezone = "Europe/Paris") ZonedDateTime zoned,
        Duration duration,
        @ArrowColumn(unit = SECONDS) Duration seconds,
        List<Duration> durations,
        Period period,
        @ArrowColumn(kind = INTERVAL) Period packed,
        ArrowInterval interval, Void nothing, int[] numbers,
        @ArrowColumn(shape = 2) float[] vector,
        @ArrowColumn(shape = {2, 3}) double[][] matrix,
        @ArrowColumn(kind = LARGE_LIST) List<List<Integer>> lists,
        Set<DayOfWeek> set, Map<String, Point> map, Point point, Shape shape,
        @ArrowColumn(kind = SPARSE_UNION) Shape sparse) {

    public record Point(int x, String label) {}

    public sealed interface Shape {}

    public record Circle(double radius) implements Shape {}

    public record Dot() implements Shape {}

    static List<Wide> rows() {
        return List.of(
                row(1, new Circle(1.5)),
                row(2, new Dot()),
                new Wide(3, false, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                        null, null, null, Optional.empty(), null, null, null, null, null, null, null, null, null, null,
                        null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                        null, null, null, null, null, null),
                row(4, new Circle(-0.0)));
    }

    private static Wide row(int id, Shape shape) {
        String text = "gr\u00f6\u00dfe \ud83d\ude00, too long for a view " + id;
        byte[] bytes = {0, (byte) -id};
        UUID uuid = new UUID(id, -2);
        Instant moment = Instant.parse("2024-02-29T12:34:56.123456789Z");
        Instant second = Instant.ofEpochSecond(-id);
        LocalDate date = LocalDate.of(2024, 2, 29);
        Duration duration = Duration.ofDays(10L * id).plusMillis(1);
        Point point = new Point(id, "a");
        return new Wide(id, true, (byte) -1, (short) -2, '\u00e9', id, 255, 4_000_000_000L, -1L, 0.1f, Double.NaN,
                new BigDecimal("-12.30"), new BigDecimal("9999999.99"), new BigDecimal("-0.001"),
                BigInteger.TEN.pow(30), text, text, text, text, Optional.of(""), DayOfWeek.of(id), bytes, bytes, uuid,
                uuid, date, date, LocalTime.MAX, LocalTime.of(1, 2, 3, 4_000_000), moment, moment.minusNanos(789),
                second, date.atTime(1, 2, 3, 4), date.atTime(1, 2, 3, 4_000_000),
                second.atOffset(ZoneOffset.ofHours(-5)), moment.atZone(ZoneId.of("Europe/Paris")), duration,
                Duration.ofSeconds(id), Arrays.asList(duration, null), Period.of(1, 14, -3), Period.of(1, 2, 3),
                new ArrowInterval(1, 2, 3_000_000), null, new int[] {4, 5}, new float[] {1, 2},
                new double[][] {{1, 2, 3}, {4, 5, 6}}, Arrays.asList(List.of(7), null, List.of()),
                Set.of(DayOfWeek.FRIDAY), Map.of("k", point), point, shape, shape);
    }
}
