/** Records over HTTP, in the Arrow IPC stream format. */
@NullMarked
package dev.arrowsmith.examples.http;

import org.jspecify.annotations.NullMarked;
