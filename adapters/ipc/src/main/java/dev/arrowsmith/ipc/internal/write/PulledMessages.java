package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import org.jspecify.annotations.Nullable;

/** The stream format's messages for a stream of record batches, made as they are asked for. */
final class PulledMessages implements AutoCloseable {
    private final NativeStream source;
    private final MessageEncoder encoder;
    private boolean ended;

    /** The caller closes the source if this fails. */
    PulledMessages(NativeStream source, BufferCompression compression) {
        this.source = source;
        this.encoder = MessageEncoder.forStream(source.field(), compression);
    }

    /** Hands the next message over. It returns null only once the source has ended, and has closed with no failure. */
    @Nullable
    EncodedMessage next() {
        EncodedMessage message = encoder.poll();
        if (message != null || ended) {
            return message;
        }
        try (ImportedArray batch = source.nextArray()) {
            if (batch != null) {
                encoder.encode(batch);
            } else {
                ended = true;
                source.close();
            }
        }
        return encoder.poll();
    }

    /** Wakes a call on another thread that waits for the source. */
    void cancel() {
        source.cancel();
    }

    @Override
    public void close() {
        try (source) {
            encoder.close();
        }
    }
}
