package dev.arrowsmith.examples.hibernate;

import jakarta.persistence.Entity;
import java.math.BigDecimal;

/** A payment from a bank account. */
@Entity
public class Transfer extends Payment {
    String iban;

    Transfer() {}

    /** Creates a payment, which gets an id once stored. */
    public Transfer(Customer customer, BigDecimal amount, String iban) {
        super(customer, amount);
        this.iban = iban;
    }

    /** Returns the payer's account. */
    public String getIban() {
        return iban;
    }
}
