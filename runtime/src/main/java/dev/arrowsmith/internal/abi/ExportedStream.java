package dev.arrowsmith.internal.abi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.Field;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A Java source behind an {@code ArrowArrayStream}. It keeps the source's first failure for Java code to receive. */
public final class ExportedStream implements Export {
    private static final int EIO = 5;
    private static final int ENOMEM = 12;
    private static final int EINVAL = 22;
    private static final int MAX_MESSAGE = 1 << 16;

    static {
        StreamCalls.link();
        // Loads the classes that tell failures apart, which a full heap would not allow.
        errno(new LinkageError());
    }

    private final StreamLock lock = new StreamLock(this);
    private @Nullable Field field;
    private volatile @Nullable BatchSource source;
    private long ticket;
    private boolean ended;
    private boolean running;
    private @Nullable Block errorText;

    private volatile @Nullable Throwable failure;
    private final AtomicBoolean failureReceived = new AtomicBoolean();

    private ExportedStream(BatchSource source) {
        this.field = source instanceof SelectiveSource ? null : source.field();
        this.source = source;
    }

    /** Fills an {@code ArrowArrayStream}, whose release closes the source. */
    public static ExportedStream export(BatchSource source, long stream) {
        ExportedStream export = new ExportedStream(source);
        StreamCalls.install(stream);
        export.ticket = ExportTable.add(export);
        Struct.STREAM.markExported(stream, export.ticket);
        return export;
    }

    public Field field() {
        try (var _ = lock.hold()) {
            if (field == null) {
                field = requireNonNull(source).field();
            }
            return field;
        }
    }

    /** Returns the source, if it can leave columns out. */
    public @Nullable SelectiveSource selective() {
        try (var _ = lock.hold()) {
            return source instanceof SelectiveSource selective ? selective : null;
        }
    }

    /** Serves a Java consumer, to which the source's exception is thrown as it is. */
    public void next(long array) {
        if (getNext(array) != 0) {
            failureReceived.set(true);
            throw Failures.unchecked(requireNonNull(failure));
        }
    }

    /** Wakes a call that waits for the source's input. It takes no lock, since that call holds it. */
    public void cancel() {
        BatchSource open = source;
        if (open != null) {
            open.cancel();
        }
    }

    public double expandedBytes() {
        try (var _ = lock.hold()) {
            BatchSource open = source;
            return open == null ? 0 : open.expandedBytes();
        }
    }

    /** Throws the source's failure, unless there is none or Java code has received it. */
    public void throwUnreceivedFailure() {
        Throwable unreceived = failure;
        if (unreceived != null && !failureReceived.getAndSet(true)) {
            throw Failures.unchecked(unreceived);
        }
    }

    int getSchema(long schema) {
        try (var _ = lock.hold()) {
            try {
                ExportedTree.publish(field(), schema);
                return 0;
            } catch (Throwable e) {
                return fail(e);
            }
        }
    }

    int getNext(long array) {
        try (var _ = lock.hold()) {
            try {
                Struct.ARRAY.clear(Struct.ARRAY.require(array));
                BatchSource open = source;
                if (failure == null && !ended && open != null) {
                    ended = !pull(open, array);
                }
                Throwable earlier = failure;
                return earlier == null || Struct.ARRAY.isLive(array) ? 0 : errno(earlier);
            } catch (Throwable e) {
                return fail(e);
            }
        }
    }

    private boolean pull(BatchSource open, long array) {
        if (running) {
            throw Failures.reentered("stream", "its own source");
        }
        running = true;
        try {
            return open.next(array);
        } finally {
            running = false;
        }
    }

    long getLastError() {
        try (var _ = lock.hold()) {
            Throwable cause = failure;
            if (cause != null && errorText == null) {
                byte[] text = cause.toString().replace('\0', ' ').getBytes(UTF_8);
                byte[] terminated = Arrays.copyOf(text, Math.min(text.length, MAX_MESSAGE) + 1);
                terminated[terminated.length - 1] = 0;
                errorText = Allocator.allocate(terminated.length);
                Memory.copy(terminated, errorText.address());
            }
            return errorText == null ? 0 : errorText.address();
        }
    }

    @Override
    public void release(int node) {
        try (var _ = lock.hold()) {
            BatchSource closing = source;
            if (closing == null) {
                return;
            }
            source = null;
            ExportTable.remove(ticket);
            if (errorText != null) {
                Allocator.free(errorText);
                errorText = null;
            }
            try {
                closing.close();
            } catch (Throwable e) {
                fail(e);
            }
        }
    }

    private int fail(Throwable e) {
        Throwable first = failure;
        if (first == null) {
            failure = e;
        } else {
            Failures.suppress(first, e);
        }
        return errno(e);
    }

    private static int errno(Throwable failure) {
        if (failure instanceof ArrowException e && e.code() != Code.STREAM) {
            return e.code() == Code.ALLOC ? ENOMEM : EINVAL;
        }
        return failure instanceof OutOfMemoryError ? ENOMEM : EIO;
    }
}
