package dev.arrowsmith.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import io.grpc.Status;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every call, with pyarrow's Flight as the server and as the client. */
@Tag("peers")
class PyarrowTest extends Loopback {
    private static final List<String> TABLES = List.of("nested", "dictionaries", "empty", "trades");

    private Process peer;

    private void startPeer(String... arguments) throws IOException, URISyntaxException {
        String prefix = System.getProperty("arrowsmith.flight", "");
        assumeFalse(prefix.isEmpty(), "-Darrowsmith.flight names no conda prefix that has pyarrow's Flight");
        List<String> command = new ArrayList<>(List.of(
                Path.of(prefix, "bin", "python").toString(),
                Path.of(PyarrowTest.class.getResource("peer.py").toURI()).toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("LD_PRELOAD");
        builder.environment().putAll(Map.of("OMP_NUM_THREADS", "1", "no_grpc_proxy", HOST, "GRPC_VERBOSITY", "NONE"));
        peer = builder.start();
    }

    private FlightClient pyarrowServer() throws IOException, URISyntaxException {
        startPeer("serve");
        return FlightClient.of(connect(Integer.parseInt(peer.inputReader().readLine())));
    }

    @AfterEach
    void stopPeer() throws InterruptedException {
        if (peer != null) {
            peer.destroyForcibly().waitFor();
        }
    }

    private static String upload(FlightClient client, String name) {
        return new String(client.action("upload", bytes(name)).getFirst(), UTF_8);
    }

    /** The server compares each upload with its own table, and fails the call if they differ. */
    @Test
    void itsServerGivesAndTakesRows() throws Exception {
        FlightClient client = pyarrowServer();
        Map<String, Compression> options = Map.of(
                "plain",
                Compression.ZSTD,
                "deltas",
                Compression.NONE,
                "lz4",
                Compression.NONE,
                "zstd",
                Compression.LZ4);
        for (String name : TABLES) {
            for (String theirs : options.keySet()) {
                FlightClient packing = client.withCompression(options.get(theirs));
                ArrowStream rows = client.getTicket(bytes(name + " " + theirs));
                packing.put(name, packing.exchange(FlightDescriptor.command(bytes(theirs)), rows));
            }
        }
        assertThat(TABLES.stream().map(name -> upload(client, name)))
                .containsExactly("6 rows", "8 rows", "0 rows", "3000 rows");

        List<Trade> trades = Trade.list(3000);
        assertThat(read(client.get("trades plain"))).isEqualTo(trades);
        assertThat(read(client.get("twice")))
                .isEqualTo(Stream.concat(trades.stream(), Trade.list(3000).stream())
                        .toList());
        client.put("many", TradeArrow.exportStream(trades, 1));
        assertThat(upload(client, "many")).isEqualTo("3000 rows");
    }

    @Test
    void itsServerDescribesAndActs() throws Exception {
        FlightClient client = pyarrowServer();

        FlightInfo info = client.list(bytes("criteria")).getFirst();
        assertThat(info.descriptor()).isEqualTo(FlightDescriptor.path("twice", "criteria"));
        assertThat(info.totalRecords()).isEqualTo(6000);
        assertThat(info.endpoints()).hasSize(2).startsWith(FlightEndpoint.of(bytes("trades plain")));
        assertThat(info.field().children()).extracting(ArrowField::name).containsExactly("id", "symbol", "prices");
        assertThat(client.field(FlightDescriptor.command(bytes("trades")))).isEqualTo(info.field());
        assertThat(client.actions()).containsEntry("token", "Shows the header").hasSize(2);
        assertThat(client.withToken("abc").action("token", bytes("body")))
                .containsExactly(bytes("Bearer abc"), bytes("body"));
    }

    @Test
    void noFailureEndsAStreamInSilence() throws Exception {
        FlightClient client = pyarrowServer();
        RuntimeException broken = new IllegalStateException();

        assertThatThrownBy(() -> client.put("broken", new Feed(3, broken).stream()))
                .isSameAs(broken);
        assertThat(upload(client, "broken")).isEqualTo("failed");
        assertStatus(Status.Code.UNAVAILABLE, () -> count(client.get("fails plain")), "the disk is gone");
        assertStatus(Status.Code.RESOURCE_EXHAUSTED, () -> count(client.get("large plain")), "maxInboundMessageSize");
        assertStatus(Status.Code.UNAVAILABLE, () -> count(client.get("dies plain")));
    }

    @ParameterizedTest
    @EnumSource
    void itsClientMakesEveryCall(Compression compression) throws Exception {
        Map<FlightDescriptor, byte[]> stored = new ConcurrentHashMap<>();
        List<Trade> wide = IntStream.range(0, 10_000)
                .mapToObj(i -> new Trade(i, i + "x".repeat(1000), List.of()))
                .toList();
        FlightService service = FlightService.builder()
                .compression(compression)
                .get("java", TradeArrow.field(), call -> TradeArrow.exportStream(Trade.list(3000), 700))
                .get("wide", TradeArrow.field(), call -> ArrowStream.of(TradeArrow.export(wide)))
                .get("fails", Feed.FIELD, call -> new Feed(2, new IllegalStateException("hunter2")).stream())
                .putOthers((call, rows) -> stored.put(call.descriptor().orElseThrow(), ArrowIpc.toBytes(rows)))
                .getOthers(
                        (call, ticket) -> ArrowIpc.read(stored.get(FlightDescriptor.path(new String(ticket, UTF_8)))))
                .describeOthers((call, descriptor) -> {
                    throw Status.NOT_FOUND.withDescription("no flight").asException();
                })
                .exchange("echo", (call, rows) -> rows)
                .action(
                        "token",
                        "Shows the token",
                        (call, body) -> List.of(bytes(call.token().orElseThrow()), body))
                .build();

        startPeer("call", Integer.toString(start(service.bindService())));

        assertThat(new String(peer.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo("done");
        assertThat(read(ArrowIpc.read(stored.get(FlightDescriptor.path("trades")))))
                .isEqualTo(Trade.list(3000));
        assertThat(stored).doesNotContainKey(FlightDescriptor.path("large"));
    }
}
