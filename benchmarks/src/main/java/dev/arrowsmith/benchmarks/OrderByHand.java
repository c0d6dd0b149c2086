package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.buffer;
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

/** {@link Order}, written by hand on FFM. It refuses a total whose digits do not fit a {@code long}. */
@SuppressWarnings("EnumOrdinal") // An index into the names that the same export carries.
final class OrderByHand {
    private static final int SCALE = 2;
    private static final int LONG_DIGITS = 18;
    private static final int DECIMAL_BYTES = 16;
    private static final Order.Status[] STATUSES = Order.Status.values();

    private final Outgoing out = new Outgoing(OrderArrow.export(List.of()));
    private final MemorySegment id;
    private final MemorySegment latitude;
    private final MemorySegment longitude;
    private final IntLists items;
    private final MemorySegment status;
    private final MemorySegment total;
    private final MemorySegment nameEnds = buffer((STATUSES.length + 1L) * Integer.BYTES);
    private final MemorySegment names = buffer(64);

    OrderByHand(long rows, long itemCount) {
        id = buffer(rows * Long.BYTES);
        latitude = buffer(rows * Double.BYTES);
        longitude = buffer(rows * Double.BYTES);
        items = IntLists.allocate(rows, itemCount);
        status = buffer(rows);
        total = buffer(rows * DECIMAL_BYTES);
        for (int i = 0, end = 0; i < STATUSES.length; i++) {
            names.setString(end, STATUSES[i].name());
            end += STATUSES[i].name().length();
            nameEnds.setAtIndex(JAVA_INT, i + 1L, end);
        }
    }

    Outgoing export(List<Order> orders) {
        int rows = orders.size();
        fill(orders);
        MemorySegment codes = out.plain(rows, status);
        codes.set(ADDRESS, Abi.DICTIONARY, out.array(STATUSES.length, 0, List.of(MemorySegment.NULL, nameEnds, names)));
        return out.batch(
                rows,
                out.plain(rows, id),
                out.struct(rows, out.plain(rows, latitude), out.plain(rows, longitude)),
                items.export(out, rows),
                codes,
                out.plain(rows, total));
    }

    private void fill(List<Order> orders) {
        for (int i = 0, rows = orders.size(), next = 0; i < rows; i++) {
            Order order = orders.get(i);
            id.setAtIndex(JAVA_LONG, i, order.id());
            latitude.setAtIndex(JAVA_DOUBLE, i, order.destination().latitude());
            longitude.setAtIndex(JAVA_DOUBLE, i, order.destination().longitude());
            next = items.put(i, next, order.items());
            status.set(JAVA_BYTE, i, (byte) order.status().ordinal());
            long unscaled = unscaled(order.total());
            total.setAtIndex(JAVA_LONG, 2L * i, unscaled);
            total.setAtIndex(JAVA_LONG, 2L * i + 1, unscaled >> 63);
        }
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
                IntLists.of(batch.child(2, "items", "+l")),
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
        for (int i = 0; i < rows; i++) {
            long unscaled = total.getAtIndex(JAVA_LONG, 2L * i);
            if (total.getAtIndex(JAVA_LONG, 2L * i + 1) != unscaled >> 63) {
                throw new ArithmeticException("row " + i);
            }
            orders.add(new Order(
                    id.getAtIndex(JAVA_LONG, i),
                    new Order.Location(latitude.getAtIndex(JAVA_DOUBLE, i), longitude.getAtIndex(JAVA_DOUBLE, i)),
                    items.get(i),
                    statuses[status.get(JAVA_BYTE, i)],
                    BigDecimal.valueOf(unscaled, SCALE)));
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
