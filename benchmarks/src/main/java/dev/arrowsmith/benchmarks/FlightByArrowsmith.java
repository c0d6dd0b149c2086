package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.FlightTrades.BATCHES;
import static dev.arrowsmith.benchmarks.FlightTrades.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.flight.FlightClient;
import dev.arrowsmith.flight.FlightService;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.Blackhole;

/** Our service and client, with every setting at its default. */
final class FlightByArrowsmith implements FlightTrades.Ends {
    private final ArrowData batch;
    private final AtomicLong uploaded = new AtomicLong();
    private final Server server;
    private final ManagedChannel channel;
    private final FlightClient client;

    FlightByArrowsmith(List<Trade> trades) throws IOException {
        batch = TradeArrow.export(trades);
        List<Trade> all = Collections.nCopies(BATCHES, trades).stream()
                .flatMap(List::stream)
                .toList();
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral(HOST), 0))
                .addService(FlightService.builder()
                        .get("ready", TradeArrow.field(), call -> ready())
                        .get("records", TradeArrow.field(), call -> TradeArrow.exportStream(all, trades.size()))
                        .put("ready", (call, rows) -> uploaded.set(count(rows)))
                        .build())
                .build()
                .start();
        channel = NettyChannelBuilder.forAddress(HOST, server.getPort())
                .usePlaintext()
                .build();
        client = FlightClient.of(channel);
    }

    private ArrowStream ready() {
        return ArrowStream.of(
                TradeArrow.field(),
                IntStream.range(0, BATCHES)
                        .mapToObj(i -> batch.slice(0, batch.length()))
                        .iterator());
    }

    private static long count(ArrowStream rows) {
        try (rows) {
            long count = 0;
            for (ArrowData next = rows.next(); next != null; next = rows.next()) {
                count += next.length();
                next.close();
            }
            return count;
        }
    }

    @Override
    public long get() {
        return count(client.getTicket("ready".getBytes(UTF_8)));
    }

    @Override
    public long put() {
        client.put("ready", ready());
        return uploaded.getAndSet(0);
    }

    @Override
    public long records(Blackhole sink) {
        long[] count = {0};
        try (Stream<Trade> trades = TradeArrow.importStream(client.getTicket("records".getBytes(UTF_8)))) {
            trades.forEach(trade -> {
                sink.consume(trade);
                count[0]++;
            });
        }
        return count[0];
    }

    @Override
    public void stop() throws InterruptedException {
        channel.shutdownNow();
        server.shutdownNow().awaitTermination();
        batch.close();
    }
}
