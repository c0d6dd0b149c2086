package dev.arrowsmith.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.abi.ExportedStream;
import dev.arrowsmith.internal.abi.SchemaImport;
import dev.arrowsmith.internal.abi.SelectiveSource;
import dev.arrowsmith.internal.abi.StreamCalls;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.abi.StructBlock;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Holds its contents in the C struct. A stream that we exported ourselves is called directly, with no upcall. */
public final class NativeStream implements ArrowStream {
    private final StructBlock struct = new StructBlock("ArrowStream", Struct.STREAM.size);

    /** The Java source that this object has held, whose failure {@link #close()} reports even after a move. */
    private @Nullable ExportedStream javaSource;

    /** The Java source, once it has agreed to leave columns out. */
    private @Nullable SelectiveSource selected;

    // What a native producer has said so far. It is not called again after its end or an error.
    private @Nullable Field field;
    private @Nullable ArrowException failure;
    private boolean ended;

    // A producer may run the user's code, which must not release the stream under it.
    private boolean calling;
    private boolean closeIsDue;

    /** Creates a released struct. */
    public NativeStream() {}

    /** Exports a source, and closes it on failure too. */
    public static NativeStream export(BatchSource source) {
        NativeStream stream = null;
        try {
            stream = new NativeStream();
            stream.javaSource = ExportedStream.export(source, stream.struct.address());
            return stream;
        } catch (Throwable e) {
            Failures.closeAfter(e, stream);
            Failures.closeAfter(e, source);
            throw e;
        }
    }

    public static NativeStream take(long address) {
        try {
            Struct.STREAM.requireLive(address);
            NativeStream stream = new NativeStream();
            Struct.STREAM.move(address, stream.struct.address());
            return stream;
        } finally {
            Struct.STREAM.release(address);
        }
    }

    /** Takes a user's argument over, and closes it on failure too. */
    public static NativeStream takeOver(ArrowStream argument) {
        NativeStream self = (NativeStream) requireNonNull(argument, "stream");
        synchronized (self) {
            try (self) {
                NativeStream taken = take(self.live());
                taken.field = self.field;
                taken.failure = self.failure;
                taken.ended = self.ended;
                self.javaSource = null;
                return taken;
            }
        }
    }

    @Override
    public synchronized long address() {
        // A producer may fill a released struct anew.
        if (!Struct.STREAM.isLive(struct.address())) {
            field = null;
            failure = null;
            ended = false;
        }
        return struct.address();
    }

    @Override
    public synchronized MemorySegment struct() {
        return struct.lend(address(), Struct.STREAM);
    }

    @Override
    public synchronized void moveTo(long stream) {
        noticeJavaSource();
        Struct.STREAM.move(live(), Struct.STREAM.require(stream));
    }

    @Override
    public Field field() {
        return uncheckedField().validated();
    }

    /** Returns the schema, whose formats are checked only where they are read. */
    public synchronized Field uncheckedField() {
        if (Struct.STREAM.exportAt(live()) instanceof ExportedStream ours) {
            return ours.field();
        }
        if (field == null) {
            try (NativeData holder = new NativeData()) {
                callProducer(stream -> StreamCalls.getSchema(stream, holder.schemaAddress()));
                field = SchemaImport.read(holder.schemaAddress());
            }
        }
        return field;
    }

    @Override
    public synchronized @Nullable ArrowData next() {
        NativeData batch = new NativeData();
        try {
            // The schema comes first, so that a failure to export it loses no batch.
            uncheckedField().exportTo(batch.schemaAddress());
            if (next(batch.arrayAddress())) {
                return batch;
            }
        } catch (Throwable e) {
            batch.close();
            throw e;
        }
        batch.close();
        return null;
    }

    /**
     * Offers the source the columns that the consumer will read of a schema. If it returns true, only {@link #nextArray()}
     * may follow, and each batch has a schema of its own.
     */
    public synchronized boolean select(Function<Field, int[]> wanted) {
        SelectiveSource source =
                Struct.STREAM.exportAt(live()) instanceof ExportedStream ours ? ours.selective() : null;
        selected = source != null && source.select(wanted) ? source : null;
        return selected != null;
    }

    /** Does what {@link #next()} does, without a schema struct for each batch. */
    public synchronized @Nullable ImportedArray nextArray() {
        if (selected != null) {
            return nextSelected(selected);
        }
        try (ImportedArray batch = new ImportedArray(uncheckedField())) {
            if (!next(batch.address())) {
                return null;
            }
            batch.retain();
            return batch;
        }
    }

    private @Nullable ImportedArray nextSelected(SelectiveSource source) {
        try (ImportedArray untyped = new ImportedArray(Field.of("+s"))) {
            if (!next(untyped.address())) {
                return null;
            }
            ImportedArray batch = new ImportedArray(source.batchField());
            Struct.ARRAY.move(untyped.address(), batch.address());
            return batch;
        }
    }

    private boolean next(long array) {
        if (Struct.STREAM.exportAt(live()) instanceof ExportedStream ours) {
            call(stream -> ours.next(array));
        } else if (!ended) {
            callProducer(stream -> StreamCalls.getNext(stream, array));
            ended = !Struct.ARRAY.isLive(array);
            Struct.ARRAY.prepareRelease(array);
        }
        return Struct.ARRAY.isLive(array);
    }

    private void call(LongConsumer callback) {
        long stream = live();
        calling = true;
        try {
            callback.accept(stream);
        } finally {
            calling = false;
            if (closeIsDue) {
                close();
            }
        }
    }

    private void callProducer(LongConsumer callback) {
        if (failure != null) {
            throw new ArrowException(failure.code(), requireNonNull(failure.getMessage()), failure);
        }
        try {
            call(callback);
        } catch (ArrowException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public synchronized ArrowData readAll() {
        // It has room for each batch before that arrives, so a full heap loses none.
        ArrayList<ImportedArray> batches = new ArrayList<>(1);
        try {
            Field schema;
            try (NativeStream self = this) {
                schema = self.field();
                for (ImportedArray batch = nextArray(); batch != null; batch = nextArray()) {
                    batches.add(batch);
                    batches.ensureCapacity(batches.size() + 1);
                }
            }
            return Concatenation.of(schema, batches);
        } finally {
            Owner.closeAll(batches);
        }
    }

    @Override
    public synchronized void close() {
        closeIsDue = calling;
        if (calling) {
            return;
        }
        if (struct.isOpen()) {
            calling = true;
            try {
                noticeJavaSource();
                Struct.STREAM.release(struct.address());
            } finally {
                calling = false;
                struct.free();
            }
        }
        // A consumer that moved the stream away can meet the failure after an earlier close.
        if (javaSource != null) {
            javaSource.throwUnreceivedFailure();
        }
    }

    @Override
    public synchronized String toString() {
        return struct.isOpen() && Struct.STREAM.isLive(struct.address())
                ? "ArrowStream[open]"
                : "ArrowStream[released]";
    }

    private long live() {
        if (calling) {
            throw Failures.reentered("stream", "its own source");
        }
        return Struct.STREAM.requireLive(struct.address());
    }

    private void noticeJavaSource() {
        if (Struct.STREAM.exportAt(struct.address()) instanceof ExportedStream ours) {
            javaSource = ours;
        }
    }
}
