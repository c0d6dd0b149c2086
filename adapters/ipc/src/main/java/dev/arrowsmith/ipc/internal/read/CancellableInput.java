package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A user's input, whose read another thread can end. It is closed once. */
final class CancellableInput extends InputStream {
    private final InputStream in;
    private @Nullable Thread reader;
    private boolean cancelled;
    private boolean interrupted;
    private boolean closed;
    private volatile @Nullable Throwable failureToClose;

    CancellableInput(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        enter();
        try {
            return in.read(bytes, offset, length);
        } finally {
            leave();
        }
    }

    @Override
    public int available() {
        try {
            return Math.max(0, in.available());
        } catch (IOException cannotTell) {
            // As for a named pipe. If the input is broken, a read says so.
            return 0;
        }
    }

    /** A close wakes a socket's reader, and only an interrupt wakes that of a {@code PipedInputStream}. */
    void cancel() {
        synchronized (this) {
            cancelled = true;
            if (reader != null && !reader.isInterrupted()) {
                interrupted = true;
                reader.interrupt();
            }
        }
        try {
            close();
        } catch (Throwable e) {
            failureToClose = e;
        }
    }

    @Override
    public void close() throws IOException {
        Throwable earlier = failureToClose;
        if (earlier != null) {
            throw new IOException(earlier);
        }
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        in.close();
    }

    private synchronized void enter() {
        requireNotCancelled();
        reader = Thread.currentThread();
    }

    /** Replaces whatever a cancelled read gave, since some inputs answer a close as if they had ended. */
    private synchronized void leave() {
        reader = null;
        if (interrupted) {
            interrupted = false;
            boolean _ = Thread.interrupted();
        }
        requireNotCancelled();
    }

    private void requireNotCancelled() {
        if (cancelled) {
            throw new ArrowException(Code.STATE, "The stream was closed while this call waited for its input");
        }
    }
}
