package dev.arrowsmith.examples.hibernate;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowSubtypes;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Money that came in. Import sets the fields that are not private, and fills the list that has only a getter. */
@Entity
@Inheritance(strategy = InheritanceType.JOINED)
@ArrowRecord
@ArrowSubtypes({CardPayment.class, Transfer.class})
public abstract class Payment {
    @Id
    @GeneratedValue
    long id;

    @ManyToOne(fetch = FetchType.LAZY, optional = false)
    Customer customer;

    @ArrowColumn(precision = 12, scale = 2)
    BigDecimal amount;

    @ElementCollection
    @OrderColumn
    @SuppressWarnings("FieldCanBeFinal") // Hibernate replaces it.
    private List<String> notes = new ArrayList<>();

    Payment() {}

    Payment(Customer customer, BigDecimal amount) {
        this.customer = customer;
        this.amount = amount;
    }

    /** Returns the id that the database gave. */
    public long getId() {
        return id;
    }

    /** Returns who paid, as a proxy until it is used. */
    public Customer getCustomer() {
        return customer;
    }

    /** Returns the sum. */
    public BigDecimal getAmount() {
        return amount;
    }

    /** Returns the list itself, which Hibernate loads at its first use. */
    public List<String> getNotes() {
        return notes;
    }
}
