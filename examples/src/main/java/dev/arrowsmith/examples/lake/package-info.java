/** Events that are appended to a partitioned folder of Parquet files, and scanned by a later version of the program. */
@NullMarked
package dev.arrowsmith.examples.lake;

import org.jspecify.annotations.NullMarked;
