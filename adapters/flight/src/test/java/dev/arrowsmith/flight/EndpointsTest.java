package dev.arrowsmith.flight;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import io.grpc.Attributes;
import io.grpc.Context;
import io.grpc.Server;
import io.grpc.ServerTransportFilter;
import io.grpc.Status;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EndpointsTest extends Loopback {
    private final AtomicInteger connectionsElsewhere = new AtomicInteger();
    private final List<String> tokens = new CopyOnWriteArrayList<>();
    private final List<FlightEndpoint> endpoints = new CopyOnWriteArrayList<>();

    /** A ticket is the number of a thousand trades. */
    private FlightService.Builder parts(String server) {
        return FlightService.builder()
                .describeOthers((call, descriptor) -> new FlightInfo(descriptor, TradeArrow.field(), endpoints, -1, -1))
                .get("feed", Feed.FIELD, call -> new Feed().stream())
                .getOthers((call, ticket) -> {
                    tokens.add(server + ":" + call.token().orElse(""));
                    if (ticket[0] < 0) {
                        throw Status.DATA_LOSS.asException();
                    }
                    return TradeArrow.exportStream(
                            LongStream.range(0, 1000).mapToObj(i -> Trade.of(1000L * ticket[0] + i)));
                });
    }

    private void add(int part, URI... locations) {
        endpoints.add(FlightEndpoint.of(new byte[] {(byte) part}, locations));
    }

    private URI startAnother() {
        Server other =
                start(server().addService(parts("other").build()).addTransportFilter(new ServerTransportFilter() {
                    @Override
                    public Attributes transportReady(Attributes attributes) {
                        connectionsElsewhere.incrementAndGet();
                        return attributes;
                    }
                }));
        return location(other.getPort());
    }

    private static URI location(int port) {
        return URI.create("grpc+tcp://" + HOST + ":" + port);
    }

    @Test
    void allAreReadInOrderOverTheSameConnection() {
        FlightClient client = serve(parts("first"));
        add(0);
        add(1, URI.create("arrow-flight-reuse-connection://?"));
        add(2, startAnother(), location(servers.getFirst().getPort()));

        assertThat(read(client.get("all"))).isEqualTo(Trade.list(3000));
        assertThat(connectionsElsewhere).hasValue(0);
    }

    @Test
    void anotherServerIsRefusedBeforeAnyRow() {
        FlightClient client = serve(parts("first")).withToken("secret");
        URI other = startAnother();
        add(0);
        add(1, other);

        assertFails(Code.STREAM, () -> client.get("all"), other.toString(), "withLocations");
        assertFails(Code.STREAM, () -> client.withLocations(location -> null).get("all"), "withLocations");
        assertThat(connectionsElsewhere).hasValue(0);
        assertThat(tokens).isEmpty();
    }

    @Test
    void aServerThatIsAllowedGetsOnlyItsOwnToken() {
        FlightClient client = serve(parts("first")).withToken("secret");
        URI other = startAnother();
        FlightClient second = FlightClient.of(connect(other.getPort())).withToken("own");
        add(0);
        add(1, other);
        add(2);

        FlightClient cluster = client.withLocations(Map.of(other, second)::get);

        assertThat(read(cluster.get("all"))).isEqualTo(Trade.list(3000));
        assertThat(tokens).containsExactly("first:secret", "other:own", "first:secret");
    }

    @Test
    void aFlightWithNoEndpointIsEmpty() {
        ArrowStream rows = serve(parts("first")).get("all");
        assertThat(rows.field()).hasToString(TradeArrow.field().toString());
        assertThat(count(rows)).isZero();
    }

    @Test
    void aLaterEndpointThatFailsFailsTheStream() {
        FlightClient client = serve(parts("first"));
        add(0);
        add(-1);
        assertStatus(Status.Code.DATA_LOSS, () -> read(client.get("all")));
    }

    @Test
    void aLaterEndpointMustHaveTheSameColumns() {
        FlightClient client = serve(parts("first"));
        add(0);
        endpoints.add(FlightEndpoint.of(bytes("feed")));
        assertFails(Code.TYPE, () -> count(client.get("all")), "other columns");
    }

    @Test
    void aLaterEndpointKeepsTheContextOfTheGet() throws Exception {
        FlightClient client = serve(parts("first"));
        add(0);
        add(1);
        try (Context.CancellableContext context = Context.current().withCancellation()) {
            ArrowStream rows = context.call(() -> client.get("all"));
            context.cancel(null);
            assertStatus(Status.Code.CANCELLED, () -> count(rows));
        }
    }
}
