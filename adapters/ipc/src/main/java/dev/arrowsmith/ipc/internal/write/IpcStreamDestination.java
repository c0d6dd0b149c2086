package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.Destination;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.format.Framing;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes the stream format. Other readers take bytes that stop between two messages for a whole stream, so each message
 * is followed at once by the next one's marker: even a writer that is killed stops inside a message.
 */
public final class IpcStreamDestination implements Destination {
    private final MessageEncoder encoder;
    private final MessageOutput output;

    /** Whether a write to the output is under way, or has failed at a place that nobody knows. */
    private boolean writing;

    private IpcStreamDestination(MessageEncoder encoder, OutputStream output) {
        this.encoder = encoder;
        this.output = new MessageOutput(output);
    }

    /** Writes the schema. The output is flushed after each batch, and never closed. */
    public static Destination open(OutputStream output, Field field, BufferCompression compression) throws IOException {
        IpcStreamDestination destination =
                new IpcStreamDestination(MessageEncoder.forStream(field, compression), output);
        try {
            destination.output.writeInt(Framing.MARKER);
            destination.writeMessages();
            return destination;
        } catch (Throwable e) {
            Failures.closeAfter(e, destination.encoder);
            throw e;
        }
    }

    @Override
    public void write(ImportedArray batch) throws IOException {
        encoder.encode(batch);
        writeMessages();
    }

    private void writeMessages() throws IOException {
        writing = true;
        for (EncodedMessage next = encoder.poll(); next != null; next = encoder.poll()) {
            try (EncodedMessage message = next) {
                output.write(message);
            }
            output.writeInt(Framing.MARKER);
        }
        output.flush();
        writing = false;
    }

    /** Nothing is held back between batches. */
    @Override
    public void flush() {}

    @Override
    public void finish() throws IOException {
        end(0);
    }

    /** Some readers take a marker alone for the end, but none a length with nothing after it. */
    @Override
    public void abort() throws IOException {
        end(Framing.ALIGNMENT);
    }

    private void end(int length) throws IOException {
        encoder.close();
        if (!writing) {
            writing = true;
            output.writeInt(length);
            output.flush();
        }
    }

    @Override
    public String toString() {
        return "the stream";
    }
}
