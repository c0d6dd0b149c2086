package dev.arrowsmith.peers.consumers;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowRecord;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** Every default mapping, and the attributes that most programs need. */
@ArrowRecord
record Defaults(
        boolean flag,
        byte int8,
        short int16,
        char letter,
        int int32,
        long int64,
        float float32,
        double float64,
        Boolean boxedFlag,
        Long boxedLong,
        Double boxedDouble,
        OptionalInt optionalInt,
        OptionalLong optionalLong,
        OptionalDouble optionalDouble,
        Optional<String> optionalText,
        String text,
        byte[] bytes,
        DayOfWeek day,
        UUID uuid,
        @ArrowColumn(scale = 2) BigDecimal decimal,
        BigInteger bigInteger,
        LocalDate date,
        LocalTime time,
        Duration duration,
        Instant instant,
        LocalDateTime localDateTime,
        @ArrowColumn(timezone = "-05:00") OffsetDateTime offsetDateTime,
        @ArrowColumn(timezone = "Europe/Paris") ZonedDateTime zonedDateTime,
        Period period,
        ArrowInterval interval,
        int[] ints,
        double[][] matrix,
        List<String> list,
        Set<Long> set,
        Map<String, Integer> map,
        Point point,
        List<Point> points,
        Shape shape,
        Void nothing,
        OffsetDateTime ownOffset,
        ZonedDateTime ownZone) {

    record Point(int x, String label, DayOfWeek day) {}

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Dot() implements Shape {}

    static final Instant MOMENT = Instant.parse("2024-02-29T12:34:56.123456789Z");
    static final Instant BEFORE_EPOCH = Instant.EPOCH.minusNanos(1);

    /** Returns a usual row, one of edge values, and one of nulls. */
    static List<Defaults> rows() {
        ZoneOffset offset = ZoneOffset.ofHours(-5);
        ZoneId paris = ZoneId.of("Europe/Paris");
        Point point = new Point(1, "a", DayOfWeek.FRIDAY);
        return List.of(
                new Defaults(
                        true,
                        (byte) 1,
                        (short) 2,
                        'é',
                        3,
                        4,
                        0.1f,
                        0.2,
                        false,
                        5L,
                        0.3,
                        OptionalInt.of(6),
                        OptionalLong.of(7),
                        OptionalDouble.of(0.4),
                        Optional.of("some"),
                        "größe 😀, too long for a view",
                        new byte[] {0, -1},
                        DayOfWeek.SUNDAY,
                        new UUID(1, -2),
                        new BigDecimal("12.30"),
                        BigInteger.TEN,
                        LocalDate.of(2024, 2, 29),
                        LocalTime.of(1, 2, 3, 456_789_012),
                        Duration.ofSeconds(100_000, 1),
                        MOMENT,
                        LocalDateTime.ofInstant(MOMENT, paris),
                        MOMENT.atOffset(offset),
                        MOMENT.atZone(paris),
                        Period.of(1, 14, -3),
                        new ArrowInterval(1, 2, 3001),
                        new int[] {1, 2},
                        new double[][] {{1}, {2, 3}},
                        Arrays.asList("a", null),
                        Set.of(8L),
                        Map.of("k", 9),
                        point,
                        Arrays.asList(null, point),
                        new Circle(1.5),
                        null,
                        MOMENT.atOffset(offset),
                        MOMENT.atZone(paris)),
                new Defaults(
                        false,
                        Byte.MIN_VALUE,
                        Short.MIN_VALUE,
                        Character.MAX_VALUE,
                        Integer.MIN_VALUE,
                        Long.MIN_VALUE,
                        Float.NEGATIVE_INFINITY,
                        Double.NaN,
                        true,
                        Long.MAX_VALUE,
                        -0.0,
                        OptionalInt.of(0),
                        OptionalLong.of(0),
                        OptionalDouble.of(0),
                        Optional.of(""),
                        "",
                        new byte[0],
                        DayOfWeek.MONDAY,
                        new UUID(-1, 0),
                        new BigDecimal("-" + "9".repeat(36) + ".99"),
                        new BigInteger("9".repeat(38)),
                        LocalDate.of(1, 1, 1),
                        LocalTime.MAX,
                        Duration.ofNanos(-1),
                        BEFORE_EPOCH,
                        LocalDateTime.ofInstant(BEFORE_EPOCH, ZoneOffset.UTC),
                        BEFORE_EPOCH.atOffset(offset),
                        BEFORE_EPOCH.atZone(paris),
                        Period.ZERO,
                        new ArrowInterval(-1, 0, 0),
                        new int[0],
                        new double[][] {null, {}},
                        List.of(),
                        Set.of(),
                        Collections.singletonMap("", null),
                        new Point(0, null, null),
                        List.of(),
                        new Dot(),
                        null,
                        BEFORE_EPOCH.atOffset(ZoneOffset.MAX),
                        BEFORE_EPOCH.atZone(offset)),
                new Defaults(
                        false,
                        (byte) 0,
                        (short) 0,
                        '\0',
                        0,
                        0,
                        0,
                        0,
                        null,
                        null,
                        null,
                        OptionalInt.empty(),
                        OptionalLong.empty(),
                        OptionalDouble.empty(),
                        Optional.empty(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
    }
}
