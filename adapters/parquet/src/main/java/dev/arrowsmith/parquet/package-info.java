/** Reads and writes Parquet files and folders. */
@NullMarked
package dev.arrowsmith.parquet;

import org.jspecify.annotations.NullMarked;
