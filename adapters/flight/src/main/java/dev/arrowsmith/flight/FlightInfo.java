package dev.arrowsmith.flight;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a service says of a flight.
 *
 * @param descriptor its name
 * @param field the struct of its columns, or null if the service does not say
 * @param endpoints its parts, in order
 * @param totalRecords the service's estimate of its rows, or -1
 * @param totalBytes the service's estimate of its size, or -1
 */
@SuppressWarnings("exports")
public record FlightInfo(
        FlightDescriptor descriptor,
        @Nullable ArrowField field,
        List<FlightEndpoint> endpoints,
        long totalRecords,
        long totalBytes) {
    /** Copies the endpoints. */
    public FlightInfo {
        requireNonNull(descriptor, "descriptor");
        endpoints = List.copyOf(endpoints);
    }

    /** Describes a flight of unknown size. */
    public static FlightInfo of(FlightDescriptor descriptor, ArrowField field, FlightEndpoint... endpoints) {
        return new FlightInfo(descriptor, requireNonNull(field, "field"), List.of(endpoints), -1, -1);
    }
}
