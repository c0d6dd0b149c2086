package dev.arrowsmith.examples.hibernate;

import dev.arrowsmith.ArrowRecord;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

/** Who paid. The archive holds a copy in each payment. */
@Entity
@ArrowRecord
public class Customer {
    @Id
    @GeneratedValue
    long id;

    String name;

    Customer() {}

    /** Creates a customer, who gets an id once stored. */
    public Customer(String name) {
        this.name = name;
    }

    /** Returns the id that the database gave. */
    public long getId() {
        return id;
    }

    /** Returns the full name. */
    public String getName() {
        return name;
    }
}
