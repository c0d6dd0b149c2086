package dev.arrowsmith.examples.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.adbc.Adbc;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.joda.money.Money;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final Instant OPENING = Instant.parse("2025-03-04T09:00:00.000001Z");

    private int entities;

    private final List<Order> orders = List.of(
            order(
                    new Address("1 Quai Perrache", "Lyon", "69002"),
                    "EUR 4.90",
                    line("TEA", 2, "EUR 12.50"),
                    line("CUP", 6, "EUR 3")),
            order(new Address("Block 4", "Kuwait City", null), "KWD 1.125", line("TEA", 1, "KWD 4.005")),
            order(new Address("9 Rue Mercière", "Lyon", "69002"), "JPY 0"));

    @Test
    void theColumnsAreTheFieldsFromTheBaseClassOn() {
        assertThat(OrderArrow.field().children())
                .extracting(field -> field.name() + " " + field.format())
                .containsExactly(
                        "id w:16",
                        "version l",
                        "created_at tsu:UTC",
                        "customer_id l",
                        "status c",
                        "ship_street u",
                        "ship_city u",
                        "ship_postal_code u",
                        "shipping +s",
                        "lines +l");
        ArrowField line = OrderArrow.field().children().getLast().children().getFirst();
        assertThat(line.children())
                .extracting(ArrowField::name)
                .containsExactly("id", "version", "created_at", "sku", "quantity", "price");
    }

    @Test
    void ordersComeBackEqualFromDuckDb() {
        try (Adbc db = Adbc.duckdb()) {
            db.execute("SET autoinstall_known_extensions = false");
            Archive.load(db, orders);

            assertThat(Archive.shippedTo(db, "Lyon")).containsExactly(orders.get(0), orders.get(2));
            assertThat(Archive.shippedTo(db, "Kuwait City")).containsExactly(orders.get(1));
        }
    }

    @Test
    void ordersComeBackEqualFromParquet(@TempDir Path folder) {
        Path file = folder.resolve("orders.parquet");
        Archive.write(file, orders);

        List<Order> read = Archive.read(file);

        assertThat(read).isEqualTo(orders);
        assertThat(read.getFirst().getLines())
                .allSatisfy(line -> assertThat(line.getOrder()).isSameAs(read.getFirst()));
    }

    private Order order(Address address, String shipping, OrderLine... lines) {
        Order order = persisted(new Order());
        order.setCustomerId(new CustomerId(1000 + entities));
        order.setStatus(lines.length == 0 ? Order.Status.PLACED : Order.Status.SHIPPED);
        order.setShipTo(address);
        order.setShipping(Money.parse(shipping));
        order.setLines(List.of(lines));
        return order;
    }

    private OrderLine line(String sku, int quantity, String price) {
        OrderLine line = persisted(new OrderLine());
        line.setSku(new Sku(sku));
        line.setQuantity(quantity);
        line.setPrice(Money.parse(price));
        return line;
    }

    private <T extends BaseEntity> T persisted(T entity) {
        entities++;
        entity.setId(new UUID(-entities, entities));
        entity.setVersion(entities);
        entity.setCreatedAt(OPENING.plusSeconds(entities));
        return entity;
    }
}
