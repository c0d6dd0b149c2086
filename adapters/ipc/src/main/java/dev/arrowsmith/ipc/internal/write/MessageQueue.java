package dev.arrowsmith.ipc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The messages that are made but not yet written, in order. */
final class MessageQueue implements AutoCloseable {
    final long maxDictionaryBytes;

    private final BufferCompression compression;
    private final Deque<EncodedMessage> messages = new ArrayDeque<>();
    private long dictionaries;

    MessageQueue(BufferCompression compression, long maxDictionaryBytes) {
        this.maxDictionaryBytes = maxDictionaryBytes;
        this.compression = requireNonNull(compression, "compression");
    }

    long nextDictionaryId() {
        return dictionaries++;
    }

    BodyBuilder newBody(BufferSet memory) {
        return new BodyBuilder(compression, memory);
    }

    void add(EncodedMessage message) {
        messages.add(message);
    }

    int size() {
        return messages.size();
    }

    /** Hands the first message over, or returns null. */
    @Nullable
    EncodedMessage poll() {
        return messages.poll();
    }

    @Override
    public void close() {
        while (!messages.isEmpty()) {
            messages.remove().close();
        }
    }
}
