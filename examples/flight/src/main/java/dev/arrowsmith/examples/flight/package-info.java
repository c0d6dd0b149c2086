/** Records between services, over Arrow Flight with TLS and a token. */
@NullMarked
package dev.arrowsmith.examples.flight;

import org.jspecify.annotations.NullMarked;
