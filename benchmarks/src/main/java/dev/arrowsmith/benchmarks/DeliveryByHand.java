package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.buffer;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** {@link Delivery}, written by hand on FFM. */
final class DeliveryByHand {
    private final Outgoing out = new Outgoing(DeliveryArrow.export(List.of()));
    private final MemorySegment latitude;
    private final MemorySegment longitude;
    private final IntLists parcels;
    private final MemorySegment due;

    DeliveryByHand(long rows, long parcelCount) {
        latitude = buffer(rows * Double.BYTES);
        longitude = buffer(rows * Double.BYTES);
        parcels = IntLists.allocate(rows, parcelCount);
        due = buffer(rows * Integer.BYTES);
    }

    Outgoing export(List<Delivery> deliveries) {
        int rows = deliveries.size();
        fill(deliveries);
        return out.batch(
                rows,
                out.struct(rows, out.plain(rows, latitude), out.plain(rows, longitude)),
                parcels.export(out, rows),
                out.plain(rows, due));
    }

    private void fill(List<Delivery> deliveries) {
        for (int i = 0, rows = deliveries.size(), next = 0; i < rows; i++) {
            Delivery delivery = deliveries.get(i);
            latitude.setAtIndex(JAVA_DOUBLE, i, delivery.stop().latitude());
            longitude.setAtIndex(JAVA_DOUBLE, i, delivery.stop().longitude());
            next = parcels.put(i, next, delivery.parcels());
            due.setAtIndex(JAVA_INT, i, Math.toIntExact(delivery.due().toEpochDay()));
        }
    }

    static List<Delivery> read(Incoming batch) {
        Incoming stop = batch.child(0, "stop", "+s");
        return read(
                batch.length(),
                stop.child(0, "latitude", "g").values(Double.BYTES),
                stop.child(1, "longitude", "g").values(Double.BYTES),
                IntLists.of(batch.child(1, "parcels", "+l")),
                batch.child(2, "due", "tdD").values(Integer.BYTES));
    }

    private static List<Delivery> read(
            int rows, MemorySegment latitude, MemorySegment longitude, IntLists parcels, MemorySegment due) {
        List<Delivery> deliveries = new ArrayList<>(rows);
        for (int i = 0; i < rows; i++) {
            deliveries.add(new Delivery(
                    new Delivery.Stop(latitude.getAtIndex(JAVA_DOUBLE, i), longitude.getAtIndex(JAVA_DOUBLE, i)),
                    parcels.get(i),
                    LocalDate.ofEpochDay(due.getAtIndex(JAVA_INT, i))));
        }
        return deliveries;
    }
}
