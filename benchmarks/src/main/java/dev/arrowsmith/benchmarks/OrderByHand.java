package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.BLOCK;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** {@link Order}, written by hand on FFM. An instance is one export. It refuses a total whose digits do not fit a {@code long}. */
@SuppressWarnings("EnumOrdinal") // An index into the names that the same export carries.
final class OrderByHand {
    private static final int SCALE = 2;
    private static final int LONG_DIGITS = 18;
    private static final int DECIMAL_BYTES = 16;
    private static final Order.Status[] STATUSES = Order.Status.values();

    private static final MemorySegment SCHEMA = OrderArrow.export(List.of()).schemaStruct();

    private final Outgoing out = new Outgoing(SCHEMA);
    private final MemorySegment id;
    private final MemorySegment latitude;
    private final MemorySegment longitude;
    private final IntLists items;
    private final MemorySegment status;
    private final MemorySegment total;
    private final MemorySegment nameEnds = out.offsets(STATUSES.length);
    private final MemorySegment names = out.buffer(64);

    private final long[] ids = new long[BLOCK];
    private final double[] latitudes = new double[BLOCK];
    private final double[] longitudes = new double[BLOCK];
    private final byte[] codes = new byte[BLOCK];
    private final long[] words = new long[2 * BLOCK];

    OrderByHand(long rows, long itemCount) {
        id = out.buffer(rows * Long.BYTES);
        latitude = out.buffer(rows * Double.BYTES);
        longitude = out.buffer(rows * Double.BYTES);
        items = new IntLists(out, rows, itemCount);
        status = out.buffer(rows);
        total = out.buffer(rows * DECIMAL_BYTES);
        for (int i = 0, end = 0; i < STATUSES.length; i++) {
            names.setString(end, STATUSES[i].name());
            end += STATUSES[i].name().length();
            nameEnds.setAtIndex(JAVA_INT, i + 1L, end);
        }
    }

    Outgoing export(List<Order> orders) {
        int rows = orders.size();
        for (int from = 0; from < rows; from += BLOCK) {
            fill(orders, from, Math.min(BLOCK, rows - from));
        }
        MemorySegment indices = out.plain(rows, status);
        indices.set(
                ADDRESS, Abi.DICTIONARY, out.array(STATUSES.length, 0, List.of(MemorySegment.NULL, nameEnds, names)));
        return out.batch(
                rows,
                out.plain(rows, id),
                out.struct(rows, out.plain(rows, latitude), out.plain(rows, longitude)),
                items.export(out, rows),
                indices,
                out.plain(rows, total));
    }

    private void fill(List<Order> orders, int from, int count) {
        for (int i = 0, next = 0; i < count; i++) {
            Order order = orders.get(from + i);
            ids[i] = order.id();
            latitudes[i] = order.destination().latitude();
            longitudes[i] = order.destination().longitude();
            next = items.put(i, next, order.items());
            codes[i] = (byte) order.status().ordinal();
            long unscaled = unscaled(order.total());
            words[2 * i] = unscaled;
            words[2 * i + 1] = unscaled >> 63;
        }
        MemorySegment.copy(ids, 0, id, JAVA_LONG, (long) from * Long.BYTES, count);
        MemorySegment.copy(latitudes, 0, latitude, JAVA_DOUBLE, (long) from * Double.BYTES, count);
        MemorySegment.copy(longitudes, 0, longitude, JAVA_DOUBLE, (long) from * Double.BYTES, count);
        items.store(from, count);
        MemorySegment.copy(codes, 0, status, JAVA_BYTE, from, count);
        MemorySegment.copy(words, 0, total, JAVA_LONG, (long) from * DECIMAL_BYTES, 2 * count);
    }

    private static long unscaled(BigDecimal value) {
        if (value.scale() != SCALE || value.precision() > LONG_DIGITS) {
            throw new ArithmeticException(value.toString());
        }
        return value.scaleByPowerOfTen(SCALE).longValue();
    }

    static List<Order> read(Incoming batch) {
        Incoming destination = batch.child(1, "destination", "+s");
        Incoming status = batch.child(3, "status", "c");
        return read(
                batch.length(),
                batch.child(0, "id", "l").values(Long.BYTES),
                destination.child(0, "latitude", "g").values(Double.BYTES),
                destination.child(1, "longitude", "g").values(Double.BYTES),
                new IntLists(batch.child(2, "items", "+l")),
                status.values(1),
                statuses(status.dictionary("u")),
                batch.child(4, "total", "d:38,2").values(DECIMAL_BYTES));
    }

    private static List<Order> read(
            int rows,
            MemorySegment id,
            MemorySegment latitude,
            MemorySegment longitude,
            IntLists items,
            MemorySegment status,
            Order.Status[] statuses,
            MemorySegment total) {
        List<Order> orders = new ArrayList<>(rows);
        long[] ids = new long[BLOCK];
        double[] latitudes = new double[BLOCK];
        double[] longitudes = new double[BLOCK];
        byte[] codes = new byte[BLOCK];
        long[] words = new long[2 * BLOCK];
        for (int from = 0; from < rows; from += BLOCK) {
            int count = Math.min(BLOCK, rows - from);
            MemorySegment.copy(id, JAVA_LONG, (long) from * Long.BYTES, ids, 0, count);
            MemorySegment.copy(latitude, JAVA_DOUBLE, (long) from * Double.BYTES, latitudes, 0, count);
            MemorySegment.copy(longitude, JAVA_DOUBLE, (long) from * Double.BYTES, longitudes, 0, count);
            items.load(from, count);
            MemorySegment.copy(status, JAVA_BYTE, from, codes, 0, count);
            MemorySegment.copy(total, JAVA_LONG, (long) from * DECIMAL_BYTES, words, 0, 2 * count);

            for (int i = 0; i < count; i++) {
                long unscaled = words[2 * i];
                if (words[2 * i + 1] != unscaled >> 63) {
                    throw new ArithmeticException("row " + (from + i));
                }
                orders.add(new Order(
                        ids[i],
                        new Order.Location(latitudes[i], longitudes[i]),
                        items.get(i),
                        statuses[codes[i]],
                        BigDecimal.valueOf(unscaled, SCALE)));
            }
        }
        return orders;
    }

    private static Order.Status[] statuses(Incoming names) {
        int[] ends = names.offsets().toArray(JAVA_INT);
        byte[] bytes = names.bytes().toArray(JAVA_BYTE);
        Order.Status[] statuses = new Order.Status[names.length()];
        for (int i = 0; i < statuses.length; i++) {
            statuses[i] = Order.Status.valueOf(new String(bytes, ends[i], ends[i + 1] - ends[i], UTF_8));
        }
        return statuses;
    }
}
