/** A connection and its statements, with the {@code Dialect} that each database extends. */
@NullMarked
package dev.arrowsmith.adbc.internal.session;

import org.jspecify.annotations.NullMarked;
