/** Writes a stream to a table, all or nothing. */
@NullMarked
package dev.arrowsmith.adbc.internal.ingest;

import org.jspecify.annotations.NullMarked;
