package dev.arrowsmith.flight.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.protobuf.ByteString;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.internal.format.Framing;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.read.MessageDecoder;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The batches of one call, or of several in turn, each checked as any IPC input is. */
public final class BatchReceiver implements BatchSource {
    /** Stands in place of an IPC header, and is none. */
    static final ByteString SOURCE_FAILED = ByteString.copyFromUtf8("The sender's source failed");

    private final Iterator<Supplier<ClientLink>> later;
    private final MessageDecoder decoder;
    private volatile Link link;
    private volatile boolean cancelled;
    private long rows;

    private BatchReceiver(Link first, Iterator<Supplier<ClientLink>> later) {
        this.link = first;
        this.later = later;
        this.decoder = new MessageDecoder(awaitSchema(first).root());
    }

    public static ArrowStream open(Link link) {
        return open(link, Collections.emptyIterator());
    }

    /** Waits for the schema. It takes the calls over, and asks for each later one when the one before has ended. */
    public static ArrowStream open(Link first, Iterator<Supplier<ClientLink>> later) {
        BatchReceiver receiver;
        try {
            receiver = new BatchReceiver(first, later);
        } catch (Throwable e) {
            Failures.closeAfter(e, first::release);
            throw e;
        }
        return NativeStream.export(receiver);
    }

    private static Header.OfSchema awaitSchema(Link link) {
        return link.check(() -> {
            while (link.hasNext()) {
                Header header = link.next(BatchReceiver::header);
                if (header instanceof Header.OfSchema schema) {
                    return schema;
                }
                if (header != null) {
                    throw IpcErrors.malformed("it does not start with a schema");
                }
            }
            throw IpcErrors.truncated("it ends before its schema");
        });
    }

    /** Returns null for a message that has only a descriptor, or the application's metadata. */
    private static @Nullable Header header(Fields message) {
        ByteString header = message.bytes(Message.HEADER);
        if (header.equals(SOURCE_FAILED)) {
            throw new ArrowException(Code.STREAM, header.toStringUtf8());
        }
        if (header.size() > Framing.MAX_METADATA) {
            throw new ArrowException(
                    Code.ALLOC, "Metadata of " + header.size() + " bytes passes the limit of " + Framing.MAX_METADATA);
        }
        return header.isEmpty()
                ? null
                : Header.parse(ByteBuffer.wrap(header.toByteArray()).order(LITTLE_ENDIAN));
    }

    @Override
    public Field field() {
        return decoder.field();
    }

    @Override
    public boolean next(long array) {
        do {
            try (ImportedArray batch = link.check(this::nextBatch)) {
                if (batch != null) {
                    // No sooner, so that a client whose batches are too large learns it from gRPC's status.
                    link.begin();
                    rows += batch.length();
                    Struct.ARRAY.move(batch.address(), array);
                    return true;
                }
            }
        } while (nextCall());
        return false;
    }

    private @Nullable ImportedArray nextBatch() {
        while (true) {
            try (Incoming message = link.receive()) {
                if (message == null) {
                    return null;
                }
                ImportedArray batch = decode(message);
                if (batch != null) {
                    return batch;
                }
            }
        }
    }

    private @Nullable ImportedArray decode(Incoming message) {
        Header header = header(message.fields());
        long size = message.body.byteSize();
        if (header == null) {
            if (size > 0) {
                throw Fields.malformed("it has a body, but no header");
            }
            return null;
        }
        if (header.bodyLength() > size) {
            throw IpcErrors.truncated("a body", header.bodyLength(), size);
        }
        if (header instanceof Header.OfSchema schema) {
            requireSameColumns(schema);
        }
        return decoder.accept(header, message.body.asSlice(0, header.bodyLength()), message.memory, rows);
    }

    private void requireSameColumns(Header.OfSchema schema) {
        Field found = schema.root().field();
        if (!found.fields().equals(field().fields())) {
            throw new ArrowException(Code.TYPE, "A flight of " + field() + " goes on with other columns: " + found);
        }
    }

    private boolean nextCall() {
        if (!later.hasNext()) {
            return false;
        }
        link.release();
        link = later.next().get();
        if (cancelled) {
            link.abortAsClosed();
        }
        Header.OfSchema schema = awaitSchema(link);
        requireSameColumns(schema);
        try (BufferSet none = new BufferSet()) {
            decoder.accept(schema, Segments.EMPTY, none, rows);
        }
        return true;
    }

    @Override
    public double expandedBytes() {
        return decoder.expandedBytes();
    }

    @Override
    public void cancel() {
        cancelled = true;
        link.abortAsClosed();
    }

    @Override
    public void close() {
        try (decoder) {
            link.release();
        }
    }
}
