package dev.arrowsmith.flight;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.flight.FlightService.Handler;
import dev.arrowsmith.flight.FlightService.Sink;
import dev.arrowsmith.flight.FlightService.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service's handlers: by name, and for all else. Only a builder changes them. */
final class Routes {
    record Flight(FlightInfo info, Source source) {}

    record Action(String description, Handler<byte[], List<byte[]>> handler) {}

    final Map<String, Flight> flights = new LinkedHashMap<>();
    final Map<String, Sink> sinks = new LinkedHashMap<>();
    final Map<String, Handler<ArrowStream, ArrowStream>> exchanges = new LinkedHashMap<>();
    final Map<String, Action> actions = new LinkedHashMap<>();

    Handler<byte[], List<FlightInfo>> listOthers = (call, criteria) -> List.of();

    @Nullable
    Handler<FlightDescriptor, FlightInfo> describeOthers;

    @Nullable
    Handler<byte[], ArrowStream> getOthers;

    @Nullable
    Sink putOthers;

    @Nullable
    Handler<ArrowStream, ArrowStream> exchangeOthers;

    Routes copy() {
        Routes copy = new Routes();
        copy.flights.putAll(flights);
        copy.sinks.putAll(sinks);
        copy.exchanges.putAll(exchanges);
        copy.actions.putAll(actions);
        copy.listOthers = listOthers;
        copy.describeOthers = describeOthers;
        copy.getOthers = getOthers;
        copy.putOthers = putOthers;
        copy.exchangeOthers = exchangeOthers;
        return copy;
    }
}
