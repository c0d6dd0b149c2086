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
import dev.arrowsmith.internal.abi.StreamLock;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.abi.StructBlock;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.ExpansionLimit;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.memory.Reclaimer;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds its contents in the C struct. A stream that we exported ourselves is called directly, with no upcall. One that
 * is dropped is released, unless its address was handed out: a peer may still use that.
 */
public final class NativeStream implements ArrowStream {
    private final StreamLock lock = new StreamLock(this);
    private final Contents contents = new Contents();
    private final StructBlock struct = contents.struct;
    private final Reclaimer reclaimer;

    // Each is set before the other is read, so a call and a close from two threads cannot miss each other.
    private volatile @Nullable ExportedStream pulling;
    private volatile boolean cancelled;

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
    public NativeStream() {
        try {
            reclaimer = Reclaimer.watch(this, contents);
        } catch (Throwable e) {
            struct.free();
            throw e;
        }
    }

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
        try (var _ = self.lock.hold()) {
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
    public long address() {
        try (var _ = lock.hold()) {
            reclaimer.cancel();
            // A producer may fill a released struct anew.
            if (!Struct.STREAM.isLive(struct.address())) {
                field = null;
                failure = null;
                ended = false;
            }
            return struct.address();
        }
    }

    @Override
    public MemorySegment struct() {
        try (var _ = lock.hold()) {
            return struct.lend(address(), Struct.STREAM);
        }
    }

    @Override
    public void moveTo(long stream) {
        try (var _ = lock.hold()) {
            noticeJavaSource();
            Struct.STREAM.move(live(), Struct.STREAM.require(stream));
        }
    }

    @Override
    public Field field() {
        return uncheckedField().validated();
    }

    /** Returns the schema, whose formats are checked only where they are read. */
    public Field uncheckedField() {
        try (var _ = lock.hold()) {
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
    }

    @Override
    public @Nullable ArrowData next() {
        try (var _ = lock.hold()) {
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
    }

    /**
     * Offers the source the columns that the consumer will read of a schema. If it returns true, only {@link #nextArray()}
     * may follow, and each batch has a schema of its own.
     */
    public boolean select(Function<Field, int[]> wanted) {
        try (var _ = lock.hold()) {
            SelectiveSource source =
                    Struct.STREAM.exportAt(live()) instanceof ExportedStream ours ? ours.selective() : null;
            selected = source != null && source.select(wanted) ? source : null;
            return selected != null;
        }
    }

    /** Returns the next batch with no schema struct of its own, or null at the end. */
    public @Nullable ImportedArray nextArray() {
        try (var _ = lock.hold()) {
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

    /** Lends the next batch until the next such call or the close, or returns null at the end. */
    public @Nullable ImportedArray lendNext() {
        try (var _ = lock.hold()) {
            contents.releaseLent();
            contents.lent = nextArray();
            return contents.lent;
        }
    }

    private boolean next(long array) {
        if (Struct.STREAM.exportAt(live()) instanceof ExportedStream ours) {
            pulling = ours;
            try {
                if (cancelled) {
                    throw Failures.closed("ArrowStream");
                }
                call(stream -> ours.next(array));
            } finally {
                pulling = null;
            }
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
    public ArrowData readAll() {
        try (var _ = lock.hold()) {
            // It has room for each batch before that arrives, so a full heap loses none.
            ArrayList<ImportedArray> batches = new ArrayList<>(1);
            try {
                Field schema;
                try (NativeStream self = this) {
                    schema = self.field();
                    for (ImportedArray batch = nextArray(); batch != null; batch = nextArray()) {
                        batches.add(batch);
                        batches.ensureCapacity(batches.size() + 1);
                        requireAffordable();
                    }
                }
                return Concatenation.of(schema, batches);
            } finally {
                Owner.closeAll(batches);
            }
        }
    }

    /** Holding every batch must not get around the limit on what one of them is decompressed to. */
    private void requireAffordable() {
        if (struct.isOpen() && Struct.STREAM.exportAt(struct.address()) instanceof ExportedStream ours) {
            ExpansionLimit.require((code, row, problem) -> Failures.at(code, "", problem), ours.expandedBytes());
        }
    }

    /** Makes a call that another thread is waiting in fail, where the source can. Only a close may follow. */
    public void cancel() {
        if (!lock.isHeldByCurrentThread()) {
            cancelled = true;
            ExportedStream waiting = pulling;
            if (waiting != null) {
                waiting.cancel();
            }
        }
    }

    @Override
    public void close() {
        cancel();
        release();
    }

    private void release() {
        try (var _ = lock.hold()) {
            closeIsDue = calling;
            if (calling) {
                return;
            }
            if (struct.isOpen()) {
                calling = true;
                try {
                    noticeJavaSource();
                    reclaimer.cancel();
                    contents.release();
                } finally {
                    calling = false;
                }
            }
            // A source that closed its own stream still delivered that batch.
            contents.releaseLent();
            // A consumer that moved the stream away can meet the failure after an earlier close.
            if (javaSource != null) {
                javaSource.throwUnreceivedFailure();
            }
        }
    }

    @Override
    public String toString() {
        try (var _ = lock.hold()) {
            return struct.isOpen() && Struct.STREAM.isLive(struct.address())
                    ? "ArrowStream[open]"
                    : "ArrowStream[released]";
        }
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

    /** What there is to release. It does not refer to the stream, so that it can outlast it. */
    private static final class Contents implements Runnable {
        final StructBlock struct = new StructBlock("ArrowStream", Struct.STREAM.size);

        @Nullable
        ImportedArray lent;

        @Override
        public void run() {
            struct.reportLeak();
            release();
        }

        void releaseLent() {
            ImportedArray batch = lent;
            lent = null;
            if (batch != null) {
                batch.close();
            }
        }

        void release() {
            try {
                releaseLent();
            } finally {
                try {
                    Struct.STREAM.release(struct.address());
                } finally {
                    struct.free();
                }
            }
        }
    }
}
