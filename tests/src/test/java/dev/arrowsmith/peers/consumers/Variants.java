package dev.arrowsmith.peers.consumers;

import static dev.arrowsmith.ArrowKind.BINARY_VIEW;
import static dev.arrowsmith.ArrowKind.DATE64;
import static dev.arrowsmith.ArrowKind.DECIMAL32;
import static dev.arrowsmith.ArrowKind.DECIMAL64;
import static dev.arrowsmith.ArrowKind.DENSE_UNION;
import static dev.arrowsmith.ArrowKind.FLOAT16;
import static dev.arrowsmith.ArrowKind.INTERVAL;
import static dev.arrowsmith.ArrowKind.LARGE_BINARY;
import static dev.arrowsmith.ArrowKind.LARGE_LIST;
import static dev.arrowsmith.ArrowKind.LARGE_UTF8;
import static dev.arrowsmith.ArrowKind.SPARSE_UNION;
import static dev.arrowsmith.ArrowKind.UINT64;
import static dev.arrowsmith.ArrowKind.UTF8;
import static dev.arrowsmith.ArrowKind.UTF8_VIEW;
import static dev.arrowsmith.ArrowUnit.MICROS;
import static dev.arrowsmith.ArrowUnit.MILLIS;
import static dev.arrowsmith.ArrowUnit.SECONDS;
import static java.time.temporal.ChronoUnit.DAYS;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowInterval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.List;
import java.util.UUID;

/** The forms that attributes choose, and the record with no components. */
record Variants(
        @ArrowColumn(kind = UINT64) long uint64,
        @ArrowColumn(kind = FLOAT16) Float float16,
        @ArrowColumn(kind = LARGE_UTF8) String largeText,
        @ArrowColumn(kind = UTF8_VIEW) String textView,
        @ArrowColumn(dictionary = true) String dictionary,
        @ArrowColumn(kind = LARGE_BINARY) byte[] largeBytes,
        @ArrowColumn(kind = BINARY_VIEW) byte[] bytesView,
        @ArrowColumn(shape = 2) byte[] fixedBytes,
        @ArrowColumn(kind = UTF8) UUID uuidText,
        @ArrowColumn(scale = 2, kind = DECIMAL32) BigDecimal decimal32,
        @ArrowColumn(scale = 2, kind = DECIMAL64) BigDecimal decimal64,
        @ArrowColumn(scale = 2, precision = 50) BigDecimal decimal256,
        @ArrowColumn(scale = -2) BigDecimal negativeScale,
        @ArrowColumn(kind = DATE64) LocalDate date64,
        @ArrowColumn(unit = MICROS) LocalTime timeMicros,
        @ArrowColumn(unit = SECONDS) LocalTime timeSeconds,
        @ArrowColumn(unit = MICROS) Duration durationMicros,
        @ArrowColumn(unit = MILLIS) Duration durationMillis,
        @ArrowColumn(unit = MILLIS) Duration negativeDuration,
        @ArrowColumn(unit = MICROS) Instant instantMicros,
        @ArrowColumn(unit = SECONDS) Instant instantSeconds,
        @ArrowColumn(unit = MICROS, timezone = "+05:30") Instant halfHourZone,

        @ArrowColumn(unit = MICROS, timezone = "Asia/Kolkata")
        Instant namedZone,

        @ArrowColumn(kind = INTERVAL) Period periodInterval,
        @ArrowColumn(kind = INTERVAL) Period negativePeriod,
        ArrowInterval intervalMicros,
        @ArrowColumn(kind = LARGE_LIST) List<String> largeList,
        @ArrowColumn(shape = 2) float[] fixedList,
        @ArrowColumn(shape = {1, 2}) double[][] tensor,
        @ArrowColumn(shape = 2) float[] nullFixedList,
        @ArrowColumn(shape = {1, 2}) double[][] nullTensor,
        @ArrowColumn(kind = DENSE_UNION) Defaults.Shape denseUnion,
        @ArrowColumn(kind = SPARSE_UNION) Defaults.Shape sparseUnion,
        Empty empty) {

    record Empty() {}

    /** Returns a usual row and one of nulls. */
    static List<Variants> rows() {
        String text = "größe 😀, too long for a view";
        byte[] bytes = {0, -1};
        BigDecimal price = new BigDecimal("-12.30");
        Instant day = Defaults.MOMENT.truncatedTo(DAYS);
        Defaults.Shape circle = new Defaults.Circle(1.5);
        float[] vector = {1, 2};
        double[][] matrix = {{3, 4}};
        Variants usual = new Variants(
                -1,
                0.5f,
                text,
                text,
                text,
                bytes,
                bytes,
                bytes,
                new UUID(1, -2),
                price,
                price,
                price,
                new BigDecimal("12e2"),
                LocalDate.of(2024, 2, 29),
                LocalTime.of(1, 2, 3, 4000),
                LocalTime.NOON,
                Duration.ofSeconds(100_000, 1000),
                Duration.ofMillis(100_000_001),
                Duration.ofMillis(-1),
                day.plusNanos(1000),
                day,
                day,
                day,
                Period.of(1, 2, 3),
                Period.ofDays(-1),
                new ArrowInterval(1, 2, 3000),
                List.of(text),
                vector,
                matrix,
                vector,
                matrix,
                circle,
                circle,
                new Empty());
        Variants nulls = new Variants(
                0, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                null, null, null, null, null, null, null, null, null, vector, matrix, null, null, null, null, null);
        return List.of(usual, nulls, usual);
    }
}
