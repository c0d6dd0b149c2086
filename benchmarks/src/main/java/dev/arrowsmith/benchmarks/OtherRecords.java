package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.jspecify.annotations.Nullable;

/**
 * Runs records that are not being measured through export and import, until the JIT has compiled them. Code that all
 * records share then has the mixed profile that it has in an application.
 */
final class OtherRecords {
    private static final int ROWS = 1500;
    private static final int ROUNDS = 100;

    @ArrowRecord
    record Customer(UUID id, String name, @Nullable Address address, List<String> tags, Optional<LocalDate> born) {}

    record Address(String street, @Nullable Integer floor) {}

    record Invoice(
            int number,
            List<Line> lines,
            DayOfWeek day,
            @ArrowColumn(unit = ArrowUnit.MILLIS) Instant sent,
            boolean paid) {}

    record Line(
            @ArrowColumn(kind = ArrowKind.UINT16) int count,
            @ArrowColumn(scale = 4) BigDecimal price) {}

    @ArrowRecord
    record Probe(
            @Nullable Long serial, List<Double> samples, Set<Short> flags, Map<String, Float> gains, Duration span) {}

    private OtherRecords() {}

    static void throughArrowsmith() {
        List<Customer> customers = rows(i -> new Customer(
                new UUID(i, -i),
                "name " + i,
                i % 5 == 0 ? null : new Address("street " + i, i % 3 == 0 ? null : i),
                List.of("a", "b", "c").subList(0, i % 4),
                Optional.of(LocalDate.ofEpochDay(i)).filter(day -> i % 7 != 0)));
        List<Invoice> invoices = rows(i -> new Invoice(
                i,
                List.of(new Line(i, BigDecimal.valueOf(i, 4)), new Line(1, BigDecimal.valueOf(-i, 4))),
                DayOfWeek.of(1 + i % 7),
                Instant.ofEpochMilli(i),
                i % 2 == 0));
        List<Probe> probes = rows(i -> new Probe(
                i % 4 == 0 ? null : (long) i,
                List.of(0.5 * i, 1.0, 2.0),
                Set.of((short) i),
                Map.of("gain", 0.25f * i),
                Duration.ofMillis(i)));
        for (int round = 0; round < ROUNDS; round++) {
            requireAll(OtherRecords_CustomerArrow.importRows(OtherRecords_CustomerArrow.export(customers)));
            requireAll(OtherRecords_InvoiceArrow.importRows(OtherRecords_InvoiceArrow.export(invoices)));
            requireAll(OtherRecords_ProbeArrow.importRows(OtherRecords_ProbeArrow.export(probes)));
        }
    }

    /** Runs all four records that have code for Arrow Java, so three are not the one being measured. */
    static void throughArrowJava() {
        List<Reading> readings = Reading.list(ROWS);
        List<Trade> trades = Trade.list(ROWS, Trade.ASCII);
        List<Order> orders = Order.list(ROWS);
        List<Delivery> deliveries = Delivery.list(ROWS);
        Producer readingBatch = new Producer(ReadingArrow.export(readings));
        Producer tradeBatch = new Producer(TradeArrow.export(trades));
        Producer orderBatch = new Producer(OrderArrow.export(orders));
        Producer deliveryBatch = new Producer(DeliveryArrow.export(deliveries));
        long textBytes = Trade.textBytes(trades);
        int items = Order.items(orders);
        int parcels = Delivery.parcels(deliveries);
        for (int round = 0; round < ROUNDS; round++) {
            try (ReadingVectors out = new ReadingVectors().sized(ROWS);
                    ReadingVectors in = new ReadingVectors(ArrowJava.importRoot(readingBatch, null))) {
                out.exportSized(in.read());
            }
            try (TradeVectors out = new TradeVectors().sized(ROWS, textBytes);
                    TradeVectors in = new TradeVectors(ArrowJava.importRoot(tradeBatch, null))) {
                out.exportSized(in.read());
            }
            try (OrderVectors out = new OrderVectors().sized(ROWS, items);
                    CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                    OrderVectors in = new OrderVectors(ArrowJava.importRoot(orderBatch, dictionaries))) {
                out.exportSized(in.read(dictionaries));
            }
            try (DeliveryVectors out = new DeliveryVectors().sized(ROWS, parcels);
                    DeliveryVectors in = new DeliveryVectors(ArrowJava.importRoot(deliveryBatch, null))) {
                out.exportSized(in.read());
            }
        }
    }

    private static <T> List<T> rows(IntFunction<T> row) {
        return IntStream.range(0, ROWS).mapToObj(row).toList();
    }

    private static void requireAll(List<?> imported) {
        Measured.requireEqual(ROWS, imported.size());
    }
}
