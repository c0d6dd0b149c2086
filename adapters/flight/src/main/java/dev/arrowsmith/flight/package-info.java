/**
 * Arrow Flight: {@link dev.arrowsmith.flight.FlightService} serves streams on a gRPC server, and
 * {@link dev.arrowsmith.flight.FlightClient} calls any Flight service over a gRPC channel.
 */
@NullMarked
package dev.arrowsmith.flight;

import org.jspecify.annotations.NullMarked;
