/** Turns bytes from anyone into checked batches. */
@NullMarked
package dev.arrowsmith.ipc.internal.read;

import org.jspecify.annotations.NullMarked;
