package dev.arrowsmith.flight;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Starts servers on loopback, stops them after each test, and gives their threads time to free what they hold. */
@Timeout(120)
abstract class Loopback {
    static final String HOST = "127.0.0.1";

    /** A fixed window, so that what is in flight has a known bound. */
    private static final int WINDOW = 1 << 20;

    // Loggers are held here, or their settings could be collected with them.
    private static final Logger LOGGER = Logger.getLogger("dev.arrowsmith.flight");
    private static final Logger GRPC = Logger.getLogger("io.grpc");

    final List<Throwable> logged = new CopyOnWriteArrayList<>();
    final List<Server> servers = new CopyOnWriteArrayList<>();
    final List<ManagedChannel> channels = new CopyOnWriteArrayList<>();
    private long bytesBefore;
    private long exportsBefore;

    @BeforeEach
    final void noteWhatIsLive() {
        bytesBefore = ArrowMemory.liveBytes();
        exportsBefore = ArrowMemory.liveExports();
        GRPC.setLevel(Level.SEVERE);
        LOGGER.setFilter(record -> !logged.add(record.getThrown()));
    }

    @AfterEach
    final void stop() throws InterruptedException {
        try {
            // While the connections still stand, since their end must not be what frees a call's memory.
            awaitNothingLive();
        } finally {
            channels.forEach(ManagedChannel::shutdownNow);
            for (Server server : servers) {
                server.shutdownNow().awaitTermination();
            }
        }
        // gRPC may have been parsing a late message meanwhile.
        awaitNothingLive();
    }

    final void awaitNothingLive() {
        eventually(() -> ArrowMemory.liveBytes() <= bytesBefore && ArrowMemory.liveExports() <= exportsBefore);
    }

    final FlightClient serve(FlightService.Builder service) {
        return FlightClient.of(connect(start(service.build().bindService())));
    }

    final int start(ServerServiceDefinition service) {
        return start(server().addService(service)).getPort();
    }

    final Server start(ServerBuilder<?> builder) {
        try {
            Server server = builder.build().start();
            servers.add(server);
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static NettyServerBuilder server() {
        return NettyServerBuilder.forAddress(address(0)).flowControlWindow(WINDOW);
    }

    final ManagedChannel connect(int port) {
        return keep(channel(port).build());
    }

    static NettyChannelBuilder channel(int port) {
        return NettyChannelBuilder.forAddress(address(port)).usePlaintext().flowControlWindow(WINDOW);
    }

    final ManagedChannel keep(ManagedChannel channel) {
        channels.add(channel);
        return channel;
    }

    private static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.ofLiteral(HOST), port);
    }

    static List<Trade> read(ArrowStream rows) {
        try (Stream<Trade> trades = TradeArrow.importStream(rows)) {
            return trades.toList();
        }
    }

    static long count(ArrowStream rows) {
        try (rows) {
            long count = 0;
            for (ArrowData batch = rows.next(); batch != null; batch = rows.next()) {
                count += batch.length();
                batch.close();
            }
            return count;
        }
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static AbstractThrowableAssert<?, ? extends Throwable> assertStatus(
            Status.Code code, ThrowingCallable call, String... parts) {
        return assertFails(Code.STREAM, call, parts)
                .satisfies(e -> assertThat(Status.fromThrowable(e).getCode())
                        .as(e.getMessage())
                        .isEqualTo(code));
    }

    static void eventually(BooleanSupplier condition) {
        Instant limit = Instant.now().plusSeconds(30);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("the wait for a condition").isBefore(limit);
            pause(Duration.ofMillis(5));
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
