package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.kit.Probes;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Keys that differ in Java can be equal once stored. An export refuses them, as no import could read them. */
class DistinctKeysTest {
    record Prices(@ArrowColumn(scale = 2) Set<BigDecimal> v) {}

    record Stop(String name, @ArrowColumn(timezone = "UTC") OffsetDateTime at) {}

    @ArrowRecord
    record Boarded(Map<Stop, Integer> v) {}

    private final Prices apart = new Prices(Set.of(new BigDecimal("1.00"), new BigDecimal("1.01")));
    private final Prices alike = new Prices(Set.of(new BigDecimal("1.0"), new BigDecimal("1.00")));

    @Test
    void decimalsThatDifferInScaleAlone() {
        assertFails(
                Code.VALUE,
                () -> DistinctKeysTest_PricesArrow.export(List.of(apart, alike)),
                "Column 'v', row 1",
                "once stored");
    }

    @Test
    void recordsThatDifferInAnOffsetAlone() {
        Stop utc = new Stop("a", OffsetDateTime.parse("2024-01-01T00:00Z"));
        Stop paris = new Stop("a", OffsetDateTime.parse("2024-01-01T01:00+01:00"));
        List<Boarded> rows =
                List.of(new Boarded(Map.of(utc, 1, new Stop("b", utc.at()), 2)), new Boarded(Map.of(utc, 1, paris, 2)));
        assertFails(Code.VALUE, () -> DistinctKeysTest_BoardedArrow.export(rows), "row 1", "once stored");
    }

    @Test
    void equalKeysOfAnIdentityMap() {
        IdentityHashMap<String, Integer> twice = new IdentityHashMap<>();
        twice.put("a".repeat(2), 1);
        twice.put("aa", 2);
        Probes.MAP.refusesToWrite(List.of(twice), Code.VALUE, "row 0", "once stored");
    }

    @Test
    void aWriterDropsTheRowAndGoesOn() {
        try (DistinctKeysTest_PricesArrow.Writer writer = DistinctKeysTest_PricesArrow.writer()) {
            assertFails(Code.VALUE, () -> writer.add(alike), "row 0");
            writer.add(apart);
            assertThat(DistinctKeysTest_PricesArrow.importRows(writer.export())).containsExactly(apart);
        }
    }
}
