package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.booleans;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.runs;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawText;
import dev.arrowsmith.testing.ReleasedOnce;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@NullMarked
@ExtendWith(ReleasedOnce.class)
class TableTest {
    @ArrowTable(naming = ArrowRecord.Naming.SNAKE_CASE, metadata = "source=test")
    record Prices(
            long[] tickTime,
            byte[] level,
            boolean[] open,
            @ArrowColumn(kind = ArrowKind.UINT8) int[] size,
            @ArrowColumn(shape = 2) double[][] quote,
            @ArrowColumn(optional = true) @Nullable String[] venue,
            List<Side> side) {}

    private final Prices prices = prices(new long[] {1, 2}, new int[] {0, 255}, new String[] {"a", null});

    @Test
    void eachComponentIsAWholeColumn() {
        try (ArrowData batch = TableTest_PricesArrow.export(prices)) {
            assertThat(batch.field()).isEqualTo(TableTest_PricesArrow.field());
            assertThat(batch.field().metadata()).containsExactly(Map.entry("source", "test"));
            assertThat(RawText.columns(batch)).isEqualTo("""
                tick_time l [1, 2]
                level c [-1, 1]
                open b bits=01
                size C [0, 255]
                quote +w:2 rows=2
                  item g [1.0, 2.0, 3.0, 4.0]
                venue u? valid=10 [0, 1, 1] 'a'
                side c [1, 0]
                  (dictionary) u [0, 3, 7, 17] 'BUYSELLSELL_SHORT'
                """);
            assertThat(TableTest_PricesArrow.importTable(batch.slice(0, 0)).tickTime())
                    .isEmpty();
            assertThat(TableTest_PricesArrow.importTable(batch))
                    .usingRecursiveComparison()
                    .isEqualTo(prices);
        }
    }

    @Test
    void importFollowsTheRulesOfRecords() {
        assertThat(TableTest_PricesArrow.importTable(
                        foreign(runs(numbers("g", 1, 2), 2, 3)).toData()))
                .usingRecursiveComparison()
                .isEqualTo(prices(new long[] {1, 2}, new int[] {0, 255}, new String[2]));
        assertFails(
                Code.NULL,
                () -> TableTest_PricesArrow.importTable(
                        foreign(numbers("l", 0, 1, null)).toData()),
                "Column 'Tick Time', row 1");
        assertFails(
                Code.NULL,
                () -> TableTest_PricesArrow.importTable(
                        foreign(numbers("l", 0, 1, 2)).validity("101").toData()),
                "Row 0");
    }

    @Test
    void columnsMustBePresentEquallyLongAndInRange() {
        assertFails(
                Code.SHAPE,
                () -> TableTest_PricesArrow.export(prices(new long[2], new int[3], new String[2])),
                "Column 'size': it has 3 rows, but 'tick_time' has 2");
        assertFails(
                Code.NULL, () -> TableTest_PricesArrow.export(prices(new long[2], new int[2], null)), "Column 'venue'");
        assertFails(
                Code.VALUE,
                () -> TableTest_PricesArrow.export(prices(new long[2], new int[] {0, 256}, new String[2])),
                "Column 'size', row 1");
    }

    private static Prices prices(long[] time, int[] size, @Nullable String[] venue) {
        return new Prices(
                time,
                new byte[] {-1, 1},
                new boolean[] {false, true},
                size,
                new double[][] {{1, 2}, {3, 4}},
                venue,
                List.of(Side.SELL, Side.BUY));
    }

    private static RawArray foreign(RawArray time) {
        return struct(
                        text("vu", "-", "sell", "buy").name("side"),
                        list("+L", numbers("f", 1, 2, 3, 4), 0, 0, 2, 4).name("quote"),
                        numbers("l", null, 0, 255).name("size"),
                        booleans(null, false, true).name("open"),
                        numbers("c", null, -1, 1).name("level"),
                        time.name("Tick Time"))
                .slice(1, 2);
    }
}
