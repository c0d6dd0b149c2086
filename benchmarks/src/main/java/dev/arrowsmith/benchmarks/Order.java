package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A record with a nested record, a list, an enum and a decimal. */
record Order(
        long id,
        Location destination,
        List<Integer> items,
        Status status,
        @ArrowColumn(scale = 2) BigDecimal total) {
    record Location(double latitude, double longitude) {}

    enum Status {
        PLACED,
        PAID,
        SHIPPED,
        DELIVERED
    }

    /** Returns seeded orders of one to five items. */
    static List<Order> list(int count) {
        SplittableRandom random = new SplittableRandom(1);
        List<Order> orders = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            orders.add(new Order(
                    i,
                    new Location(random.nextDouble(90), random.nextDouble(180)),
                    new ArrayList<>(random.ints(random.nextInt(1, 6), 0, 100_000)
                            .boxed()
                            .toList()),
                    Status.values()[random.nextInt(Status.values().length)],
                    BigDecimal.valueOf(random.nextInt(1_000_000), 2)));
        }
        return orders;
    }

    static int items(List<Order> orders) {
        return orders.stream().mapToInt(order -> order.items.size()).sum();
    }

    /** Returns an order of as many objects as this one, and shares none with it. */
    Order copy() {
        return new Order(
                id,
                new Location(destination.latitude, destination.longitude),
                copy(items),
                status,
                total.scaleByPowerOfTen(0));
    }

    static List<Integer> copy(List<Integer> values) {
        List<Integer> copy = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            // The JIT would see through unboxing alone, and share the box.
            copy.add(values.get(i) + 1);
        }
        return copy;
    }
}
