package dev.arrowsmith.examples.hibernate;

import jakarta.persistence.Entity;
import java.math.BigDecimal;

/** A payment by card. Its place in {@link Payment}'s list is all the annotation that it needs. */
@Entity
public class CardPayment extends Payment {
    String lastDigits;

    CardPayment() {}

    /** Creates a payment, which gets an id once stored. */
    public CardPayment(Customer customer, BigDecimal amount, String lastDigits) {
        super(customer, amount);
        this.lastDigits = lastDigits;
    }

    /** Returns the end of the card's number. */
    public String getLastDigits() {
        return lastDigits;
    }
}
