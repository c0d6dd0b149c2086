/** Messages, gRPC calls that block, and record batches over them. */
@NullMarked
package dev.arrowsmith.flight.internal;

import org.jspecify.annotations.NullMarked;
