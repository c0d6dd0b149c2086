package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowValue;
import jakarta.persistence.Embeddable;

/** An article's code, which is stored as plain text. */
@Embeddable
@ArrowValue
public record Sku(String code) {}
