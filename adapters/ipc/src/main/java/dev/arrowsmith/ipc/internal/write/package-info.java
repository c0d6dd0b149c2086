/** Turns batches into messages, and those into streams and files. */
@NullMarked
package dev.arrowsmith.ipc.internal.write;

import org.jspecify.annotations.NullMarked;
