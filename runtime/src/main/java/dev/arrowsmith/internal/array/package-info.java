/** Primitive arrays of any rank that are read in place, under a scope that ends when their view closes. */
@NullMarked
package dev.arrowsmith.internal.array;

import org.jspecify.annotations.NullMarked;
