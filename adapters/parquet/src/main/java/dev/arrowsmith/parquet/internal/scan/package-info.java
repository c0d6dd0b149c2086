/** Reads files and folders as one stream. */
@NullMarked
package dev.arrowsmith.parquet.internal.scan;

import org.jspecify.annotations.NullMarked;
