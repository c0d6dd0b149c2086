/** What a file's columns are in Arrow, and the one schema of several files. */
@NullMarked
package dev.arrowsmith.parquet.internal.schema;

import org.jspecify.annotations.NullMarked;
