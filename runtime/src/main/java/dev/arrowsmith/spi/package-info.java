/**
 * What generated code calls. It changes from release to release, and is not meant to be called or implemented by hand:
 * the processor has checked every argument that it passes here.
 */
@NullMarked
package dev.arrowsmith.spi;

import org.jspecify.annotations.NullMarked;
