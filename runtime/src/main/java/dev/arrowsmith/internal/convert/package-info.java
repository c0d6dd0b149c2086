/** The import rules: which of a producer's columns a declared one reads, and how a stored value becomes a JDK scalar. */
@NullMarked
package dev.arrowsmith.internal.convert;

import org.jspecify.annotations.NullMarked;
