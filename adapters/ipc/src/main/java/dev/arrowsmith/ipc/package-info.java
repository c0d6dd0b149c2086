/** Arrow data as files and bytes. Start at {@link dev.arrowsmith.ipc.ArrowIpc}. */
@NullMarked
package dev.arrowsmith.ipc;

import org.jspecify.annotations.NullMarked;
