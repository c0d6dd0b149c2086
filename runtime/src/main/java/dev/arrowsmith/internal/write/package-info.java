/** Builds arrays, with one column class for each layout. Nesting is composition. */
@NullMarked
package dev.arrowsmith.internal.write;

import org.jspecify.annotations.NullMarked;
