package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowColumn;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import java.util.ArrayList;
import java.util.List;
import lombok.Data;
import lombok.EqualsAndHashCode;
import lombok.ToString;
import org.joda.money.Money;

/** An order with its lines. */
@Data
@EqualsAndHashCode(callSuper = true)
@ToString(callSuper = true)
@Entity
@Table(name = "orders")
public class Order extends BaseEntity {
    /** How far an order has come. */
    public enum Status {
        PLACED,
        SHIPPED
    }

    @Embedded
    private CustomerId customerId;

    @Enumerated(EnumType.STRING)
    private Status status;

    @Embedded
    @ArrowColumn(flatten = true, name = "ship_")
    private Address shipTo;

    private Money shipping;

    @OneToMany(mappedBy = "order", cascade = CascadeType.ALL)
    private List<OrderLine> lines = new ArrayList<>();

    /** Keeps both sides of the relation in step. An import calls it too, and so restores the way back. */
    public void setLines(List<OrderLine> lines) {
        this.lines = new ArrayList<>(lines);
        lines.forEach(line -> line.setOrder(this));
    }
}
