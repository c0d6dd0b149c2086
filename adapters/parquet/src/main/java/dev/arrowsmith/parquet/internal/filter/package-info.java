/** Tests a filter's conditions on rows, and on the statistics of a row group. */
@NullMarked
package dev.arrowsmith.parquet.internal.filter;

import org.jspecify.annotations.NullMarked;
