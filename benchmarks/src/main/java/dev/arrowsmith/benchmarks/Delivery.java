package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowRecord;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A record of only a nested record, a list of integers and a date. */
@ArrowRecord
record Delivery(Stop stop, List<Integer> parcels, LocalDate due) {
    record Stop(double latitude, double longitude) {}

    /** Returns seeded deliveries of one to five parcels. */
    static List<Delivery> list(int count) {
        SplittableRandom random = new SplittableRandom(1);
        List<Delivery> deliveries = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            deliveries.add(new Delivery(
                    new Stop(random.nextDouble(90), random.nextDouble(180)),
                    new ArrayList<>(random.ints(random.nextInt(1, 6), 0, 100_000)
                            .boxed()
                            .toList()),
                    LocalDate.ofEpochDay(random.nextInt(18_000, 22_000))));
        }
        return deliveries;
    }

    static int parcels(List<Delivery> deliveries) {
        return deliveries.stream().mapToInt(delivery -> delivery.parcels.size()).sum();
    }

    /** Returns a delivery of as many objects as this one, and shares none with it. */
    Delivery copy() {
        return new Delivery(
                new Stop(stop.latitude, stop.longitude), Order.copy(parcels), LocalDate.ofEpochDay(due.toEpochDay()));
    }
}
