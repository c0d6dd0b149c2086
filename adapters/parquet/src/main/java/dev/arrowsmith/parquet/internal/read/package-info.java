/** Builds Arrow arrays from the pages of a row group. */
@NullMarked
package dev.arrowsmith.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
