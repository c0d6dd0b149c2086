/** Turns rows that are pushed into batches for a file or stream. */
@NullMarked
package dev.arrowsmith.internal.sink;

import org.jspecify.annotations.NullMarked;
