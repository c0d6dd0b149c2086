/** A connection and its statements, with the {@code Dialect} that each database extends. */
@NullMarked
package dev.arrowsmith.adbc.internal.engine;

import org.jspecify.annotations.NullMarked;
