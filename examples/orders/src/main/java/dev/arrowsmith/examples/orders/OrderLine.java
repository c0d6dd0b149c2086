package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowIgnore;
import dev.arrowsmith.ArrowRecord;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.ManyToOne;
import lombok.Data;
import lombok.EqualsAndHashCode;
import lombok.ToString;
import org.joda.money.Money;

/** Some pieces of one article. */
@Data
@EqualsAndHashCode(callSuper = true)
@ToString(callSuper = true)
@Entity
@ArrowRecord
public class OrderLine extends BaseEntity {
    @ManyToOne
    @ArrowIgnore
    @EqualsAndHashCode.Exclude
    @ToString.Exclude
    private Order order;

    @Embedded
    private Sku sku;

    private int quantity;
    private Money price;
}
