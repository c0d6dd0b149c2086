package dev.arrowsmith.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each way in and out of a generated class agrees with the others. The peers' tests check the bytes themselves. */
class RoundTripTest {
    enum Side {
        BUY,
        SELL
    }

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Dot() implements Shape {}

    record Leg(@ArrowColumn(scale = 2) BigDecimal price, Side side) {}

    record Order(
            @ArrowColumn long id,
            @ArrowColumn(kind = ArrowKind.UINT32) long quantity,
            String symbol,
            @ArrowColumn(kind = ArrowKind.UTF8_VIEW) String note,
            @ArrowColumn(dictionary = true) String venue,
            Instant at,
            Double fee,
            List<Leg> legs,
            Map<String, Set<Integer>> tags,
            Optional<UUID> key,
            Shape shape,
            @ArrowColumn(kind = ArrowKind.DENSE_UNION) Shape dense,
            @ArrowColumn(shape = {2, 2}) List<List<Integer>> grid,
            Period term) {}

    private static final List<Order> ORDERS =
            IntStream.range(0, 3000).mapToObj(RoundTripTest::order).toList();

    private static Order order(int i) {
        if (i % 7 == 3) {
            return new Order(i, 0, null, null, null, null, null, null, null, Optional.empty(), null, null, null, null);
        }
        Shape shape = i % 2 == 0 ? new Circle(i) : new Dot();
        return new Order(
                i,
                4_000_000_000L + i,
                (i > 2000 ? "größe" : "size") + i,
                "n".repeat(i % 30),
                "venue" + i % 5,
                Instant.ofEpochSecond(i - 10, i),
                i * 0.5,
                Collections.nCopies(i % 3, new Leg(BigDecimal.valueOf(-i, 2), Side.values()[i % 2])),
                Map.of("k" + i, Set.of(i)),
                Optional.of(new UUID(i, -i)),
                shape,
                shape,
                List.of(List.of(i, 1), List.of(2, 3)),
                Period.of(i, 14, -1));
    }

    @Test
    void batch() {
        ArrowData data = RoundTripTest_OrderArrow.export(ORDERS);
        data.validate();
        assertThat(data.toString()).contains("3000 rows, 14 columns", "venue1", "[{price: -0.01, side: SELL}]");
        assertThat(RoundTripTest_OrderArrow.importRows(data.slice(1021, 50))).isEqualTo(ORDERS.subList(1021, 1071));
        assertThat(RoundTripTest_OrderArrow.importRows(data)).isEqualTo(ORDERS);
    }

    @Test
    void stream() {
        assertThat(RoundTripTest_OrderArrow.importStream(RoundTripTest_OrderArrow.exportStream(ORDERS, 7)))
                .isEqualTo(ORDERS);
    }

    @Test
    void joinedStream() {
        ArrowData all =
                RoundTripTest_OrderArrow.exportStream(ORDERS.stream(), 11).readAll();
        all.validate();
        assertThat(RoundTripTest_OrderArrow.importRows(all)).isEqualTo(ORDERS);
    }

    @Test
    void writerAndView() {
        try (RoundTripTest_OrderArrow.Writer writer = RoundTripTest_OrderArrow.writer()) {
            ORDERS.forEach(writer::add);
            try (RoundTripTest_OrderArrow.View view = RoundTripTest_OrderArrow.view(writer.export())) {
                assertThat(view.row(2500)).isEqualTo(ORDERS.get(2500));
                assertThat(view.columns().quantity().get(5)).isEqualTo(4_000_000_005L);
                assertThat(view.columns().fee().isNull(3)).isTrue();
                assertThat(view.columns().symbol().get(2001)).isEqualTo("größe2001");
                assertThat(view.columns().legs().get(2)).isEqualTo(ORDERS.get(2).legs());
            }
        }
    }
}
