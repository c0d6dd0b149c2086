package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.BLOCK;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** {@link Delivery}, written by hand on FFM. An instance is one export. */
final class DeliveryByHand {
    private static final MemorySegment SCHEMA = DeliveryArrow.export(List.of()).schemaStruct();

    private final Outgoing out = new Outgoing(SCHEMA);
    private final MemorySegment latitude;
    private final MemorySegment longitude;
    private final IntLists parcels;
    private final MemorySegment due;

    private final double[] latitudes = new double[BLOCK];
    private final double[] longitudes = new double[BLOCK];
    private final int[] days = new int[BLOCK];

    DeliveryByHand(long rows, long parcelCount) {
        latitude = out.buffer(rows * Double.BYTES);
        longitude = out.buffer(rows * Double.BYTES);
        parcels = new IntLists(out, rows, parcelCount);
        due = out.buffer(rows * Integer.BYTES);
    }

    Outgoing export(List<Delivery> deliveries) {
        int rows = deliveries.size();
        for (int from = 0; from < rows; from += BLOCK) {
            fill(deliveries, from, Math.min(BLOCK, rows - from));
        }
        return out.batch(
                rows,
                out.struct(rows, out.plain(rows, latitude), out.plain(rows, longitude)),
                parcels.export(out, rows),
                out.plain(rows, due));
    }

    private void fill(List<Delivery> deliveries, int from, int count) {
        for (int i = 0, next = 0; i < count; i++) {
            Delivery delivery = deliveries.get(from + i);
            latitudes[i] = delivery.stop().latitude();
            longitudes[i] = delivery.stop().longitude();
            next = parcels.put(i, next, delivery.parcels());
            days[i] = Math.toIntExact(delivery.due().toEpochDay());
        }
        MemorySegment.copy(latitudes, 0, latitude, JAVA_DOUBLE, (long) from * Double.BYTES, count);
        MemorySegment.copy(longitudes, 0, longitude, JAVA_DOUBLE, (long) from * Double.BYTES, count);
        parcels.store(from, count);
        MemorySegment.copy(days, 0, due, JAVA_INT, (long) from * Integer.BYTES, count);
    }

    static List<Delivery> read(Incoming batch) {
        Incoming stop = batch.child(0, "stop", "+s");
        return read(
                batch.length(),
                stop.child(0, "latitude", "g").values(Double.BYTES),
                stop.child(1, "longitude", "g").values(Double.BYTES),
                new IntLists(batch.child(1, "parcels", "+l")),
                batch.child(2, "due", "tdD").values(Integer.BYTES));
    }

    private static List<Delivery> read(
            int rows, MemorySegment latitude, MemorySegment longitude, IntLists parcels, MemorySegment due) {
        List<Delivery> deliveries = new ArrayList<>(rows);
        double[] latitudes = new double[BLOCK];
        double[] longitudes = new double[BLOCK];
        int[] days = new int[BLOCK];
        for (int from = 0; from < rows; from += BLOCK) {
            int count = Math.min(BLOCK, rows - from);
            MemorySegment.copy(latitude, JAVA_DOUBLE, (long) from * Double.BYTES, latitudes, 0, count);
            MemorySegment.copy(longitude, JAVA_DOUBLE, (long) from * Double.BYTES, longitudes, 0, count);
            parcels.load(from, count);
            MemorySegment.copy(due, JAVA_INT, (long) from * Integer.BYTES, days, 0, count);

            for (int i = 0; i < count; i++) {
                deliveries.add(new Delivery(
                        new Delivery.Stop(latitudes[i], longitudes[i]), parcels.get(i), LocalDate.ofEpochDay(days[i])));
            }
        }
        return deliveries;
    }
}
