/** The bytes of a file: its footer and pages, which Hardwood decodes, and the names of partition folders. */
@NullMarked
package dev.arrowsmith.parquet.internal.format;

import org.jspecify.annotations.NullMarked;
