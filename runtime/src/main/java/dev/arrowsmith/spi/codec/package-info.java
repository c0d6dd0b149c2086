/**
 * What a generated class delegates whole batches, streams and views to. Like {@code dev.arrowsmith.spi}, it changes from
 * release to release, and is not meant to be used by hand.
 */
@NullMarked
package dev.arrowsmith.spi.codec;

import org.jspecify.annotations.NullMarked;
