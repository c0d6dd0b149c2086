/** The values of an {@code ArrowRow}. */
@NullMarked
package dev.arrowsmith.internal.row;

import org.jspecify.annotations.NullMarked;
