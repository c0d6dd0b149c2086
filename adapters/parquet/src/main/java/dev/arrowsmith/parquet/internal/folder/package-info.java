/** Adds files to a folder, and splits their rows by partition. */
@NullMarked
package dev.arrowsmith.parquet.internal.folder;

import org.jspecify.annotations.NullMarked;
