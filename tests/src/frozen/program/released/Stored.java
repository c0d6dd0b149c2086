package released;

import dev.arrowsmith.*;
import java.math.*;
import java.time.*;
import java.util.*;

/** What the DuckDB file and the Parquet file hold: the default form of each type that both can store. */
@ArrowRecord
public record Stored(
        long id, boolean flag, char letter, Float single, String text, byte[] bytes, DayOfWeek day, UUID uuid,
        @ArrowColumn(scale = 2) BigDecimal decimal,
        BigInteger whole, LocalDate date, LocalTime time, Instant instant, LocalDateTime local, Period period,
        List<Nested.Point> points, Map<String, Integer> counts, Nested.Shape shape) {

    static List<Stored> rows() {
        LocalDate date = LocalDate.of(2024, 2, 29);
        return List.of(
                new Stored(1, true, '\u00e9', 0.1f, "gr\u00f6\u00dfe", new byte[] {0, -1}, DayOfWeek.SUNDAY,
                        new UUID(1, -2), new BigDecimal("-12.30"), BigInteger.TEN.pow(30), date, LocalTime.MAX,
                        Instant.parse("2024-02-29T12:34:56.123456789Z"), date.atTime(1, 2, 3, 4), Period.of(1, 14, -3),
                        Arrays.asList(new Nested.Point(1, "a"), null), Map.of("k", 9), new Nested.Circle(1.5)),
                new Stored(2, false, '\0', null, null, null, null, null, null, null, null, null, null, null, null,
                        null, null, null));
    }
}
