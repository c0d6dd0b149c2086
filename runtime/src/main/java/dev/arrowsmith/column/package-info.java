/**
 * Builds and reads batches whose schema is known only at run time, a column at a time and with no boxing. Start from
 * {@link dev.arrowsmith.column.BatchBuilder} or {@link dev.arrowsmith.column.BatchReader}. Generated code stands on the same
 * builders and readers, so the rules and the errors are those of records.
 */
@NullMarked
package dev.arrowsmith.column;

import org.jspecify.annotations.NullMarked;
