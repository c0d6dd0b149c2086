package dev.arrowsmith.flight;

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One part of a flight.
 *
 * @param ticket what {@code DoGet} takes to send that part
 * @param locations the servers that each accept the ticket, or none for the one that described the flight
 */
@SuppressWarnings("ArrayRecordComponent") // It is copied, and compared by content.
public record FlightEndpoint(byte[] ticket, List<URI> locations) {
    /** Copies both. */
    public FlightEndpoint {
        ticket = ticket.clone();
        locations = List.copyOf(locations);
    }

    /** Returns an endpoint at any of some locations, or with none at the server that describes the flight. */
    public static FlightEndpoint of(byte[] ticket, URI... locations) {
        return new FlightEndpoint(ticket, List.of(locations));
    }

    /** Returns a copy of the ticket. */
    @Override
    public byte[] ticket() {
        return ticket.clone();
    }

    @Override
    @SuppressWarnings("exports")
    public boolean equals(@Nullable Object other) {
        return other instanceof FlightEndpoint endpoint
                && Arrays.equals(ticket, endpoint.ticket)
                && locations.equals(endpoint.locations);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ticket) + locations.hashCode();
    }

    /** Leaves the ticket out, which may be a secret. */
    @Override
    public String toString() {
        return "FlightEndpoint[" + ticket.length + " bytes at " + locations + "]";
    }
}
