/** Writes Arrow batches as the row groups of a file. */
@NullMarked
package dev.arrowsmith.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
