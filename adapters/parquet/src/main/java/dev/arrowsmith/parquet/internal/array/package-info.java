/** Picks rows out of Arrow arrays, and copies them into another type without loss. */
@NullMarked
package dev.arrowsmith.parquet.internal.array;

import org.jspecify.annotations.NullMarked;
