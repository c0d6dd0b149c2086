package dev.arrowsmith.examples.hibernate;

import dev.arrowsmith.ArrowRecord;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

/** A payment that went back. Hibernate's proxy for that is of neither subclass, and is still archived as the right one. */
@Entity
@ArrowRecord
public class Refund {
    @Id
    @GeneratedValue
    long id;

    @ManyToOne(fetch = FetchType.LAZY, optional = false)
    Payment payment;

    Refund() {}

    /** Creates a refund, which gets an id once stored. */
    public Refund(Payment payment) {
        this.payment = payment;
    }

    /** Returns the id that the database gave. */
    public long getId() {
        return id;
    }

    /** Returns what was refunded, as a proxy until it is used. */
    public Payment getPayment() {
        return payment;
    }
}
