/** Calls a C function with a batch, and reads the stream that it returns. */
@NullMarked
package dev.arrowsmith.examples.c;

import org.jspecify.annotations.NullMarked;
