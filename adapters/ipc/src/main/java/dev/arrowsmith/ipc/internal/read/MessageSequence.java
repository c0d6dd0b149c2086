package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ipc.internal.format.Framing;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The messages of one stream, or of several with the same columns that follow each other. */
final class MessageSequence {
    private final MessageInput input;
    private final IpcField root;
    private boolean needsEndMarker;

    /** Reads the first schema. */
    MessageSequence(MessageInput input) {
        this.input = input;
        Header first = isAtEnd() ? null : input.header();
        if (first == null) {
            throw IpcErrors.truncated("it ends before its schema");
        }
        if (!(first instanceof Header.OfSchema schema)) {
            throw IpcErrors.malformed("it does not start with a schema");
        }
        this.root = schema.root();
        this.needsEndMarker = schema.promisesEndMarker();
    }

    IpcField root() {
        return root;
    }

    /** Reads a message up to its body, or returns null at the end. A schema starts another stream. */
    @Nullable
    Header next() {
        if (isAtEnd()) {
            requireMayEndUnmarked();
            return null;
        }
        Header header = input.header();
        if (header == null) {
            return afterEndMarker();
        }
        if (header instanceof Header.OfSchema schema) {
            requireMayEndUnmarked();
            join(schema);
        }
        return header;
    }

    private @Nullable Header afterEndMarker() {
        if (input.endsAtMarker() || !skipPadding()) {
            return null;
        }
        ByteBuffer start = input.peek(2 * Integer.BYTES);
        if (Framing.couldBeMessage(start) && input.header() instanceof Header.OfSchema schema) {
            join(schema);
            return schema;
        }
        throw IpcErrors.malformed("its end marker is followed by " + Framing.show(start) + ", which starts no stream");
    }

    /** Returns whether anything else follows. */
    private boolean skipPadding() {
        while (!isAtEnd()) {
            ByteBuffer next = input.peek(1);
            int zeros = 0;
            while (zeros < next.limit() && next.get(zeros) == 0) {
                zeros++;
            }
            if (zeros == 0) {
                return true;
            }
            input.read(zeros);
        }
        return false;
    }

    private void join(Header.OfSchema next) {
        if (!next.root().field().fields().equals(root.field().fields())) {
            throw IpcErrors.malformed("a stream of " + root.field() + " is followed by one with other columns: "
                    + next.root().field());
        }
        needsEndMarker = next.promisesEndMarker();
    }

    private void requireMayEndUnmarked() {
        if (needsEndMarker) {
            throw IpcErrors.truncated("it stops between two messages, and lacks the end marker that its writer adds");
        }
    }

    private boolean isAtEnd() {
        return !input.peek(1).hasRemaining();
    }
}
