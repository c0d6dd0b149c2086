package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowRecord;
import jakarta.persistence.Embeddable;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.Data;
import lombok.NoArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Where an order goes. */
@Data
@NoArgsConstructor(access = AccessLevel.PROTECTED)
@AllArgsConstructor
@Embeddable
@ArrowRecord
public class Address {
    private String street;
    private String city;
    private @Nullable String postalCode;
}
