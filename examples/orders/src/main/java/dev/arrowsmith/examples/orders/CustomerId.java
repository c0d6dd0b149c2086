package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowValue;
import jakarta.persistence.Embeddable;

/** A customer's number, which is stored as a plain {@code int64}. */
@Embeddable
@ArrowValue
public record CustomerId(long value) {}
