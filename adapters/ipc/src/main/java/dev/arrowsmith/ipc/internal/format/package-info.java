/** What readers and writers share: framing, the metadata of messages, and schemas. */
@NullMarked
package dev.arrowsmith.ipc.internal.format;

import org.jspecify.annotations.NullMarked;
