/** The columns of a record's view, which read a producer's memory in place. */
@NullMarked
package dev.arrowsmith.internal.view;

import org.jspecify.annotations.NullMarked;
