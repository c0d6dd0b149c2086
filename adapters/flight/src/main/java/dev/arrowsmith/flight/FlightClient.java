package dev.arrowsmith.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.flight.internal.BatchReceiver;
import dev.arrowsmith.flight.internal.ClientLink;
import dev.arrowsmith.flight.internal.Fields;
import dev.arrowsmith.flight.internal.Rpc;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.Compression;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import java.net.URI;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls a Flight service. It is immutable, any thread may use it, and the channel stays the caller's to shut down.
 *
 * <p>A call that fails throws an {@link ArrowException} with the code {@code STREAM}, from which
 * {@link Status#fromThrowable} takes gRPC's status. A stream that a method returns is read as it is asked for, and
 * closing it cancels the call. A listing or an action with over 100,000 answers, or over 64 MiB in several, is
 * {@code ALLOC}.
 */
public final class FlightClient {
    private static final String SAME_CONNECTION = "arrow-flight-reuse-connection";

    private final Channel channel;
    private final CallOptions options;
    private final @Nullable String token;
    private final Compression compression;
    private final Function<URI, @Nullable FlightClient> locations;

    private FlightClient(
            Channel channel,
            CallOptions options,
            @Nullable String token,
            Compression compression,
            Function<URI, @Nullable FlightClient> locations) {
        this.channel = requireNonNull(channel, "channel");
        this.options = requireNonNull(options, "options");
        this.token = token;
        this.compression = requireNonNull(compression, "compression");
        this.locations = requireNonNull(locations, "clients");
    }

    /** Returns a client that uses this channel, and no other. */
    public static FlightClient of(Channel channel) {
        return new FlightClient(channel, CallOptions.DEFAULT, null, Compression.NONE, location -> null);
    }

    /** Returns a client that sends {@code authorization: Bearer} and a token with each call on its channel. */
    public FlightClient withToken(String token) {
        if (token.isEmpty() || !token.chars().allMatch(c -> c > ' ' && c <= '~')) {
            throw new IllegalArgumentException("A token must be printable ASCII, with no space or line break");
        }
        return new FlightClient(channel, options, token, compression, locations);
    }

    /** Returns a client whose calls have gRPC's options, such as a deadline or credentials. */
    public FlightClient withOptions(CallOptions options) {
        return new FlightClient(channel, options, token, compression, locations);
    }

    /** Returns a client that compresses what it uploads. */
    public FlightClient withCompression(Compression compression) {
        return new FlightClient(channel, options, token, compression, locations);
    }

    /**
     * Returns a client that may fetch a flight's parts from other servers.
     *
     * @param clients gives the client for a location that the service names, or null to refuse it. That client's own
     *     token and options apply there, never this one's
     */
    @SuppressWarnings("exports")
    public FlightClient withLocations(Function<URI, @Nullable FlightClient> clients) {
        return new FlightClient(channel, options, token, compression, clients);
    }

    /** Reads the flight of a name. A service that describes no flights is sent the name as the ticket. */
    public ArrowStream get(String name) {
        FlightInfo info;
        try {
            info = info(FlightDescriptor.path(name));
        } catch (ArrowException e) {
            if (Status.fromThrowable(e).getCode() != Status.Code.UNIMPLEMENTED) {
                throw e;
            }
            return getTicket(name.getBytes(UTF_8));
        }
        return get(info);
    }

    /** Asks for a flight's endpoints, and reads them. */
    public ArrowStream get(FlightDescriptor descriptor) {
        return get(info(descriptor));
    }

    /**
     * Reads all of a flight's endpoints, in order, as one stream.
     *
     * @throws ArrowException {@code STREAM}, before any is read, if one is only at locations that are not allowed
     */
    public ArrowStream get(FlightInfo info) {
        if (info.endpoints().isEmpty()) {
            ArrowField field = info.field();
            return ArrowStream.of(field == null ? ArrowField.struct("") : field, Collections.emptyIterator());
        }
        Iterator<Supplier<ClientLink>> calls =
                info.endpoints().stream().map(this::callFor).toList().iterator();
        return BatchReceiver.open(calls.next().get(), calls);
    }

    /** A later endpoint is called from the reader's thread, but with the deadline that held when the flight was. */
    private Supplier<ClientLink> callFor(FlightEndpoint endpoint) {
        FlightClient client = clientFor(endpoint.locations());
        Context context = Context.current();
        return () -> {
            Context previous = context.attach();
            try {
                return client.start(Rpc.DO_GET).ask(Protocol.opaque(endpoint.ticket()));
            } finally {
                context.detach(previous);
            }
        };
    }

    private FlightClient clientFor(List<URI> candidates) {
        if (candidates.isEmpty() || candidates.stream().anyMatch(this::isThisServer)) {
            return this;
        }
        for (URI location : candidates) {
            FlightClient client = locations.apply(location);
            if (client != null) {
                return client;
            }
        }
        throw new ArrowException(
                Code.STREAM,
                "The service says that a part of the flight is at "
                        + Failures.quote(candidates.getFirst().toString())
                        + ". To allow that, give FlightClient.withLocations a client for it");
    }

    private boolean isThisServer(URI location) {
        return location.toString().isEmpty()
                || SAME_CONNECTION.equals(location.getScheme())
                || channel.authority().equalsIgnoreCase(location.getRawAuthority());
    }

    /** Reads the stream of one ticket from this client's server. */
    public ArrowStream getTicket(byte[] ticket) {
        return BatchReceiver.open(ask(Rpc.DO_GET, Protocol.opaque(ticket)));
    }

    /** Sends rows under a name, on the terms of {@link #put(FlightDescriptor, ArrowStream)}. */
    public long put(String name, ArrowStream rows) {
        try (rows) {
            return put(FlightDescriptor.path(name), rows);
        }
    }

    /**
     * Uploads a stream, and returns the number of its rows once the service has accepted them all. If the source fails,
     * the upload fails at the service too, and the source's exception is thrown as it is.
     */
    public long put(FlightDescriptor descriptor, ArrowStream rows) {
        try (NativeStream source = NativeStream.takeOver(rows)) {
            Fields first = Protocol.upload(descriptor);
            try (ClientLink link = start(Rpc.DO_PUT)) {
                long count = link.upload(source, first, compression);
                link.awaitEnd();
                return count;
            }
        }
    }

    /** Exchanges rows under a name, on the terms of {@link #exchange(FlightDescriptor, ArrowStream)}. */
    public ArrowStream exchange(String name, ArrowStream rows) {
        try (rows) {
            return exchange(FlightDescriptor.path(name), rows);
        }
    }

    /**
     * Uploads a stream from another thread, and returns the service's answer once that has a schema. If the source
     * fails, reading the answer throws its exception.
     */
    public ArrowStream exchange(FlightDescriptor descriptor, ArrowStream rows) {
        NativeStream source = NativeStream.takeOver(rows);
        ClientLink link = null;
        try {
            Fields first = Protocol.upload(descriptor);
            link = start(Rpc.DO_EXCHANGE);
            link.uploadInBackground(source, first, compression);
        } catch (Throwable e) {
            Failures.closeAfter(e, link);
            Failures.closeAfter(e, source);
            throw e;
        }
        return BatchReceiver.open(link);
    }

    /** Returns what the service says of a flight. */
    public FlightInfo info(FlightDescriptor descriptor) {
        return only(all(Rpc.GET_FLIGHT_INFO, Protocol.descriptor(descriptor), Protocol::readInfo));
    }

    /** Returns the struct of a flight's columns. */
    public ArrowField field(FlightDescriptor descriptor) {
        return only(all(Rpc.GET_SCHEMA, Protocol.descriptor(descriptor), Protocol::readSchema));
    }

    /** Returns the flights that the service lists. */
    public List<FlightInfo> list() {
        return list(new byte[0]);
    }

    /** Returns the flights that meet criteria, whose meaning is the service's own. */
    public List<FlightInfo> list(byte[] criteria) {
        return all(Rpc.LIST_FLIGHTS, Protocol.opaque(criteria), Protocol::readInfo);
    }

    /** Runs an action, and returns its results. */
    public List<byte[]> action(String type, byte[] body) {
        return all(Rpc.DO_ACTION, Protocol.action(type, body), Protocol::readOpaque);
    }

    /** Returns the description of each type of action, in the service's order. */
    public Map<String, String> actions() {
        Map<String, String> actions = new LinkedHashMap<>();
        all(Rpc.LIST_ACTIONS, Fields.EMPTY, Protocol::readActionType)
                .forEach(action -> actions.put(action.getKey(), action.getValue()));
        return Collections.unmodifiableMap(actions);
    }

    private <T> List<T> all(Rpc rpc, Fields request, Function<Fields, T> parser) {
        try (ClientLink link = ask(rpc, request)) {
            return link.answers().stream().map(parser).toList();
        }
    }

    private static <T> T only(List<T> answers) {
        if (answers.size() != 1) {
            throw Fields.malformed("the service gave " + answers.size() + " answers, where one is due");
        }
        return answers.getFirst();
    }

    private ClientLink ask(Rpc rpc, Fields request) {
        return start(rpc).ask(request);
    }

    private ClientLink start(Rpc rpc) {
        Metadata headers = new Metadata();
        if (token != null) {
            headers.put(Protocol.AUTHORIZATION, Protocol.BEARER + token);
        }
        return ClientLink.start(rpc, channel, options, headers);
    }
}
