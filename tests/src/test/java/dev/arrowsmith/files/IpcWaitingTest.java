package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A reader whose input has nothing to give yet. */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class IpcWaitingTest {
    private static final byte[] SCHEMA = Crafted.schema(Crafted.LONGS);

    @Test
    void aCloseEndsAWaitForASocket() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket sender = server.accept()) {
            sender.getOutputStream().write(SCHEMA);
            Watched input = new Watched(client.getInputStream());
            ArrowStream stream = ArrowIpc.read(input);

            assertCloseEnds(input, stream::next, stream);
            assertThat(client.isClosed()).isTrue();
        }
    }

    @Test
    void aCloseOfTheRecordsEndsAWaitForAPipe() throws Exception {
        try (PipedOutputStream sender = new PipedOutputStream()) {
            Watched input = new Watched(new PipedInputStream(sender));
            sender.write(SCHEMA);
            Stream<Num> rows = NumArrow.importStream(ArrowIpc.read(input));

            assertCloseEnds(input, () -> assertThat(rows.toList()).isEmpty(), rows);
        }
    }

    @Test
    void anInputThatAnswersACloseWithItsEndGivesNoShortResult() throws Exception {
        CompletableFuture<Integer> end = new CompletableFuture<>();
        InputStream silent = new InputStream() {
            private final InputStream schema = new ByteArrayInputStream(SCHEMA);

            @Override
            public int read() {
                throw new UnsupportedOperationException();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return schema.available() > 0 ? schema.read(bytes, offset, length) : end.join();
            }

            @Override
            public void close() {
                end.complete(-1);
            }
        };
        Watched input = new Watched(silent);
        ArrowStream stream = ArrowIpc.read(input);

        assertCloseEnds(input, stream::readAll, stream);
    }

    @Test
    void aStreamThatArrivesLateIsNotLost() {
        InputStream first = new ByteArrayInputStream(ArrowIpc.toBytes(Num.range(2, 2)));
        InputStream late = new ByteArrayInputStream(ArrowIpc.toBytes(Num.range(1, 2)));

        // Between its parts, a sequence has no bytes available.
        assertThat(Num.values(ArrowIpc.read(new SequenceInputStream(first, late))))
                .containsExactly(0L, 1L, 0L);
    }

    @Test
    void aConnectionThatStaysOpenGivesItsStreamsOneByOne() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket sender = server.accept()) {
            InputStream input = client.getInputStream();
            ArrowIpc.write(sender.getOutputStream(), Num.range(2, 2));
            ArrowIpc.write(sender.getOutputStream(), Num.range(0, 2));
            sender.getOutputStream().write(42);
            ArrowIpc.write(sender.getOutputStream(), Num.range(3, 2));

            assertThat(Num.values(ArrowIpc.readOne(input))).containsExactly(0L, 1L);
            assertThat(Num.values(ArrowIpc.readOne(input))).isEmpty();
            assertThat(input.read()).isEqualTo(42);
            assertThat(Num.values(ArrowIpc.readOne(input))).containsExactly(0L, 1L, 2L);

            sender.getOutputStream().write(SCHEMA);
            Watched watched = new Watched(input);
            ArrowStream waiting = ArrowIpc.readOne(watched);
            assertCloseEnds(watched, waiting::next, waiting);
        }
    }

    @Test
    void readOneTellsAHangUpFromACutAndWaitsForNoFile() throws IOException {
        assertThat(ArrowIpc.readOne(InputStream.nullInputStream())).isNull();
        assertFails(Code.LAYOUT, () -> ArrowIpc.readOne(new ByteArrayInputStream(SCHEMA, 0, 9)), "Truncated");
        try (PipedOutputStream sender = new PipedOutputStream()) {
            InputStream input = new PipedInputStream(sender);
            sender.write("ARROW1\0\0".getBytes(US_ASCII));

            assertFails(Code.LAYOUT, () -> ArrowIpc.readOne(input), "file format");
        }
    }

    private static void assertCloseEnds(Watched input, Runnable call, AutoCloseable stream) throws Exception {
        input.reading = new CountDownLatch(1);
        CompletableFuture<Boolean> leftInterrupted = CompletableFuture.supplyAsync(
                () -> {
                    assertFails(Code.STATE, call::run, "closed");
                    return Thread.interrupted();
                },
                Thread.ofPlatform().daemon()::start);
        input.reading.await();

        stream.close();

        assertThat(leftInterrupted.get()).isFalse();
        assertThat(input.closes).hasValue(1);
    }

    private static final class Watched extends FilterInputStream {
        final AtomicInteger closes = new AtomicInteger();
        volatile CountDownLatch reading = new CountDownLatch(1);

        Watched(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            reading.countDown();
            return super.read(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            closes.incrementAndGet();
            super.close();
        }
    }
}
