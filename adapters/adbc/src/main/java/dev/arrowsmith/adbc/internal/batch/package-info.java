/** Checks, converts and reads batches whose schema is known only at run time. */
@NullMarked
package dev.arrowsmith.adbc.internal.batch;

import org.jspecify.annotations.NullMarked;
