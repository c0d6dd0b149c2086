package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.arrowsmith.ArrowException.Code;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DuckDbParametersTest extends Contract {
    DuckDbParametersTest() {
        super(Peer.DUCKDB);
    }

    static Stream<Arguments> values() {
        return Stream.of(
                arguments(null, "NULL"),
                arguments(true, "true"),
                arguments((byte) -8, "-8"),
                arguments((short) 300, "300"),
                arguments(Integer.MIN_VALUE, "-2147483648"),
                arguments(Long.MAX_VALUE, "9223372036854775807"),
                arguments(1.5f, "1.5"),
                arguments(0.1, "0.1::DOUBLE"),
                arguments('é', "'é'"),
                arguments(DayOfWeek.MONDAY, "'MONDAY'"),
                arguments(new UUID(1, 2), "UUID '00000000-0000-0001-0000-000000000002'"),
                arguments(new byte[] {0, -1}, "'\\x00\\xFF'::BLOB"),
                arguments(new byte[0], "''::BLOB"),
                arguments(new BigDecimal("-12.340"), "-12.34"),
                arguments(new BigDecimal("0.001"), "0.001"),
                arguments(new BigDecimal("1E+3"), "1000"),
                arguments(BigDecimal.ZERO, "0"),
                arguments(new BigDecimal("0E+50"), "0"),
                arguments(new BigDecimal("0E-50"), "0"),
                arguments(BigInteger.TWO.pow(100), "1::HUGEINT << 100"),
                arguments(LocalDate.of(1969, 12, 31), "DATE '1969-12-31'"),
                arguments(LocalTime.of(23, 59, 1, 5000), "TIME '23:59:01.000005'"),
                arguments(LocalDateTime.of(1969, 1, 2, 3, 4, 5, 6), "TIMESTAMP_NS '1969-01-02 03:04:05.000000006'"),
                arguments(LocalDateTime.of(9999, 12, 31, 0, 0), "TIMESTAMP '9999-12-31'"),
                arguments(Instant.parse("1066-10-14T09:00:00.5Z"), "TIMESTAMPTZ '1066-10-14 09:00:00.5+00'"),
                arguments(OffsetDateTime.parse("2024-01-01T05:30+05:30"), "TIMESTAMPTZ '2024-01-01 00:00:00+00'"),
                arguments(ZonedDateTime.parse("2024-07-01T02:00+02:00[CET]"), "TIMESTAMPTZ '2024-07-01 00:00:00Z'"),
                arguments(Duration.ofMinutes(-90), "-INTERVAL 90 MINUTES"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aParameterEqualsItsLiteral(@Nullable Object value, String literal) {
        assertThat(text("SELECT (? IS NOT DISTINCT FROM (" + literal + "))::TEXT AS value", value))
                .isEqualTo("true");
    }

    @Test
    void aBadParameterIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> db.execute("SELECT ?, ?", 1, new Object()))
                .withMessageStartingWith("Parameter 2: java.lang.Object cannot be bound");
        assertFails(Code.VALUE, () -> db.execute("SELECT ?, ?", 1, "\uD800"), "Parameter 2");
        assertFails(Code.VALUE, () -> db.execute("SELECT ?", Instant.MAX), "Parameter 1 is out of range");
        assertFails(Code.VALUE, () -> db.execute("SELECT ?", new BigDecimal("1E+999999999")), "38 digits");
    }
}
