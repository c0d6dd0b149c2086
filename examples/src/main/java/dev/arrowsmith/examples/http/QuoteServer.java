package dev.arrowsmith.examples.http;

import com.sun.net.httpserver.HttpServer;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Serves records on loopback with the JDK's server, a batch at a time, to any client that reads Arrow. */
public final class QuoteServer implements AutoCloseable {
    private final HttpServer server;

    QuoteServer(Supplier<Stream<Quote>> quotes) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/quotes", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "application/vnd.apache.arrow.stream");
                exchange.sendResponseHeaders(200, 0);
                ArrowIpc.write(exchange.getResponseBody(), QuoteArrow.exportStream(quotes.get()));
            }
        });
        server.start();
    }

    /** Serves invented quotes, and fetches them. */
    public static void main(String[] args) throws IOException, URISyntaxException {
        try (QuoteServer server = new QuoteServer(() -> invented(100_000))) {
            System.out.println(fetch(server.uri()).size() + " quotes from " + server.uri());
        }
    }

    static Stream<Quote> invented(int count) {
        return IntStream.range(0, count).mapToObj(i -> new Quote("ACME", i / 4.0, Instant.ofEpochSecond(i)));
    }

    static List<Quote> fetch(URI uri) throws IOException {
        return QuoteArrow.importStream(ArrowIpc.read(uri.toURL().openStream())).toList();
    }

    URI uri() throws URISyntaxException {
        InetSocketAddress address = server.getAddress();
        return new URI("http", null, address.getAddress().getHostAddress(), address.getPort(), "/quotes", null, null);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
