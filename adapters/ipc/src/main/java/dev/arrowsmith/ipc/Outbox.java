package dev.arrowsmith.ipc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.BufferSet;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The messages that are made but not yet written, in order. */
final class Outbox implements AutoCloseable {
    private final Compression compression;
    private final Deque<Outgoing> messages = new ArrayDeque<>();
    private long dictionaries;

    Outbox(Compression compression) {
        this.compression = requireNonNull(compression, "compression");
    }

    long nextDictionaryId() {
        return dictionaries++;
    }

    Body newBody(BufferSet memory) {
        return new Body(compression, memory);
    }

    void add(Outgoing message) {
        messages.add(message);
    }

    /** Hands the first message over, or returns null. */
    @Nullable
    Outgoing poll() {
        return messages.poll();
    }

    @Override
    public void close() {
        while (!messages.isEmpty()) {
            messages.remove().close();
        }
    }
}
