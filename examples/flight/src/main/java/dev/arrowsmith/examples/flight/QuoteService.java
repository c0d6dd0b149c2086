package dev.arrowsmith.examples.flight;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.flight.FlightClient;
import dev.arrowsmith.flight.FlightService;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptors;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the quotes that clients upload, and serves them, on loopback. */
public final class QuoteService {
    private static final String HOST = "127.0.0.1";

    private QuoteService() {}

    /** Serves until it is stopped. It takes the path to write its certificate to. */
    public static void main(String[] args) throws IOException, GeneralSecurityException, InterruptedException {
        Path certificate = Path.of(args[0]);
        String token = UUID.randomUUID().toString();
        Server server = start(LocalCertificate.generate(certificate), token);
        System.out.println(addAndFetch(server.getPort(), certificate, token, List.of(new Quote("ACME", 12.5))));
        System.out.printf(
                "Now run: QUOTES_TOKEN=%s python examples/flight/client.py %d %s%n",
                token, server.getPort(), certificate);
        server.awaitTermination();
    }

    static Server start(ServerCredentials tls, String token) throws IOException {
        List<Quote> quotes = new CopyOnWriteArrayList<>();
        FlightService service = FlightService.builder()
                .get("quotes", QuoteArrow.field(), call -> QuoteArrow.exportStream(quotes))
                .put("quotes", (call, rows) -> quotes.addAll(read(rows)))
                .build();
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral(HOST), 0), tls)
                .addService(ServerInterceptors.intercept(service, new RequireToken(token)))
                .maxInboundMessageSize(64 << 20) // pyarrow sends a batch as one message, however large.
                .build()
                .start();
    }

    static List<Quote> addAndFetch(int port, Path certificate, String token, List<Quote> more) throws IOException {
        ChannelCredentials tls = TlsChannelCredentials.newBuilder()
                .trustManager(certificate.toFile())
                .build();
        ManagedChannel channel =
                Grpc.newChannelBuilderForAddress(HOST, port, tls).build();
        try {
            FlightClient client = FlightClient.of(channel).withToken(token);
            client.put("quotes", QuoteArrow.exportStream(more));
            return read(client.get("quotes"));
        } finally {
            channel.shutdown();
        }
    }

    private static List<Quote> read(ArrowStream rows) {
        return QuoteArrow.importStream(rows).toList();
    }
}
