/** Compresses and decompresses single buffers. */
@NullMarked
package dev.arrowsmith.ipc.internal.compress;

import org.jspecify.annotations.NullMarked;
