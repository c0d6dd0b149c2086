package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.ArrowJava.ALLOCATOR;
import static dev.arrowsmith.benchmarks.FlightTrades.BATCHES;
import static dev.arrowsmith.benchmarks.FlightTrades.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.flight.AsyncPutListener;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightClient.ClientStreamListener;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.OutboundStreamListener;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.openjdk.jmh.infra.Blackhole;

/** Arrow Java's server and client. Ready batches go with no copy, and records go through vectors that are reused. */
@SuppressWarnings("try") // Its streams may throw anything from close.
final class FlightByArrowJava implements FlightTrades.Ends {
    private final List<Trade> trades;
    private final long textBytes;
    private final VectorSchemaRoot batch;
    private final AtomicLong uploaded = new AtomicLong();
    private final FlightServer server;
    private final FlightClient client;

    FlightByArrowJava(List<Trade> trades) throws IOException {
        this.trades = trades;
        textBytes = Trade.textBytes(trades);
        batch = new TradeVectors().sized(trades.size(), textBytes).setSized(trades);
        server = FlightServer.builder(ALLOCATOR, Location.forGrpcInsecure(HOST, 0), new Service())
                .build()
                .start();
        client = FlightClient.builder(ALLOCATOR, Location.forGrpcInsecure(HOST, server.getPort()))
                .build();
    }

    private static void sendReady(OutboundStreamListener out) {
        out.setUseZeroCopy(true);
        for (int i = 0; i < BATCHES; i++) {
            out.putNext();
        }
        out.completed();
    }

    private static long count(FlightStream rows) {
        long count = 0;
        while (rows.next()) {
            count += rows.getRoot().getRowCount();
        }
        return count;
    }

    @Override
    public long get() {
        try (FlightStream rows = client.getStream(new Ticket("ready".getBytes(UTF_8)))) {
            return count(rows);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public long put() {
        ClientStreamListener out = client.startPut(FlightDescriptor.path("ready"), batch, new AsyncPutListener());
        sendReady(out);
        out.getResult();
        return uploaded.getAndSet(0);
    }

    @Override
    public long records(Blackhole sink) {
        try (FlightStream rows = client.getStream(new Ticket("records".getBytes(UTF_8)))) {
            TradeVectors vectors = new TradeVectors(rows.getRoot());
            long count = 0;
            while (rows.next()) {
                List<Trade> read = vectors.read();
                sink.consume(read);
                count += read.size();
            }
            return count;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void stop() throws InterruptedException {
        client.close();
        server.close();
        batch.close();
    }

    private final class Service extends NoOpFlightProducer {
        @Override
        public void getStream(CallContext context, Ticket ticket, ServerStreamListener out) {
            if (new String(ticket.getBytes(), UTF_8).equals("ready")) {
                out.start(batch);
                sendReady(out);
                return;
            }
            try (TradeVectors vectors = new TradeVectors().sized(trades.size(), textBytes)) {
                for (int i = 0; i < BATCHES; i++) {
                    VectorSchemaRoot root = vectors.reset().setSized(trades);
                    if (i == 0) {
                        out.start(root);
                    }
                    out.putNext();
                }
                out.completed();
            }
        }

        @Override
        public Runnable acceptPut(CallContext context, FlightStream rows, StreamListener<PutResult> acks) {
            return () -> {
                uploaded.set(count(rows));
                acks.onCompleted();
            };
        }
    }
}
