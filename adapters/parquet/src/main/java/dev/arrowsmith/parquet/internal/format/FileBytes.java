package dev.arrowsmith.parquet.internal.format;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The bytes of one file. A channel serves any file system, and a file that shrinks is an error and no crash. */
public abstract class FileBytes implements AutoCloseable {
    private final String name;
    private final long length;

    private FileBytes(String name, long length) {
        this.name = name;
        this.length = length;
    }

    public static FileBytes of(byte[] bytes) {
        return new FileBytes("the bytes given", bytes.length) {
            @Override
            void read(long position, byte[] into, int at, int count) {
                System.arraycopy(bytes, (int) position, into, at, count);
            }

            @Override
            public void close() {}
        };
    }

    public static FileBytes open(Path path) {
        SeekableByteChannel channel = null;
        try {
            channel = Files.newByteChannel(path);
            return new OfChannel(path.toString(), channel);
        } catch (IOException e) {
            Failures.closeAfter(e, channel);
            throw unreadable(path, e);
        }
    }

    public static UncheckedIOException unreadable(Object file, IOException cause) {
        return new UncheckedIOException("Cannot read " + file + ": " + cause, cause);
    }

    /** Fills part of an array from a range that lies within {@link #length()}. */
    abstract void read(long position, byte[] into, int at, int count);

    long length() {
        return length;
    }

    public ArrowException damaged(String problem) {
        return new ArrowException(Code.LAYOUT, "Malformed Parquet data in " + name + ": " + problem);
    }

    /** Returns a failure that also names this file. */
    public ArrowException blame(ArrowException failure) {
        String message = String.valueOf(failure.getMessage());
        return message.contains(" in " + name)
                ? failure
                : new ArrowException(failure.code(), message + " (in " + name + ")", failure);
    }

    @Override
    public abstract void close();

    @Override
    public String toString() {
        return name;
    }

    private static final class OfChannel extends FileBytes {
        /** The JDK stages each read in a native buffer of its size, and keeps that buffer. */
        private static final int MAX_READ = 1 << 20;

        private final SeekableByteChannel channel;

        OfChannel(String name, SeekableByteChannel channel) throws IOException {
            super(name, channel.size());
            this.channel = channel;
        }

        @Override
        synchronized void read(long position, byte[] into, int at, int count) {
            try {
                channel.position(position);
                for (int done = 0; done < count; ) {
                    int read = channel.read(ByteBuffer.wrap(into, at + done, Math.min(count - done, MAX_READ)));
                    if (read < 0) {
                        throw damaged("it was cut short while it was read");
                    }
                    done += read;
                }
            } catch (IOException e) {
                throw unreadable(this, e);
            }
        }

        @Override
        public void close() {
            try {
                channel.close();
            } catch (IOException e) {
                throw unreadable(this, e);
            }
        }
    }
}
