"""pyarrow's side of PyarrowTest: a server with `serve`, and a client of the Java service with `call PORT`."""

import decimal
import os
import sys
import threading

import pyarrow as pa
import pyarrow.flight as flight


def nested():
    return pa.record_batch({
        "points": pa.array([[{"x": 1, "tags": ["a", None]}], None, [], [None]]),
        "pairs": pa.array([[("k", 1.5)], [], None, [("é", None)]], pa.map_(pa.string(), pa.float64())),
        "view": pa.array(["short", None, "longer than twelve bytes", ""], pa.string_view()),
        "price": pa.array([decimal.Decimal("1.25"), None, decimal.Decimal(0), decimal.Decimal(-7)], pa.decimal128(9, 2)),
        "at": pa.array([0, 1, None, -1], pa.timestamp("us", "Europe/Paris")),
        "flag": [True, None, False, True],
    }, metadata={"source": "test"})


def labels(*values):
    return pa.record_batch({"label": pa.array(values, pa.string()).dictionary_encode()})


def trades(start, stop):
    ids = range(start, stop)
    return pa.record_batch({
        "id": pa.array(ids, pa.int64()),
        "symbol": pa.array([f"S{i // 1000}" for i in ids]).dictionary_encode(),
        "prices": pa.array([[i / 4, 1.5] if i % 3 else [] for i in ids], pa.list_(pa.float64())),
    })


def table(*batches):
    return pa.Table.from_batches(batches)


TABLES = {
    "nested": table(nested(), nested().slice(1, 2), nested().slice(0, 0)),
    "dictionaries": table(labels("a", "b"), labels("a", "b", "c"), labels("z", None), labels("z")),
    "empty": pa.Table.from_batches([], nested().schema),
    "trades": table(trades(0, 1500), trades(1500, 3000)),
}

OPTIONS = {
    "plain": pa.ipc.IpcWriteOptions(),
    "deltas": pa.ipc.IpcWriteOptions(emit_dictionary_deltas=True),
    "lz4": pa.ipc.IpcWriteOptions(compression="lz4"),
    "zstd": pa.ipc.IpcWriteOptions(compression="zstd"),
}


def require_same(found, expected):
    found.validate(full=True)
    assert found.schema.equals(expected.schema, check_metadata=True), found.schema
    assert found.to_pylist() == expected.to_pylist(), found


class Token(flight.ServerMiddlewareFactory):
    latest = ""

    def start_call(self, info, headers):
        Token.latest = "".join(headers.get("authorization", []))


class Server(flight.FlightServerBase):
    """A ticket or a command is `TABLE OPTIONS`."""

    uploads = {}
    finished = threading.Semaphore(0)

    def describe(self, descriptor):
        here = f"grpc://127.0.0.1:{self.port}"
        endpoints = [flight.FlightEndpoint(b"trades plain", []), flight.FlightEndpoint(b"trades zstd", [here])]
        return flight.FlightInfo(TABLES["trades"].schema, descriptor, endpoints, 6000, -1)

    def list_flights(self, context, criteria):
        return [self.describe(flight.FlightDescriptor.for_path("twice", criteria))]

    def get_flight_info(self, context, descriptor):
        if descriptor.path != [b"twice"]:
            raise NotImplementedError
        return self.describe(descriptor)

    def get_schema(self, context, descriptor):
        return flight.SchemaResult(TABLES[descriptor.command.decode()].schema)

    def do_get(self, context, ticket):
        name, options = ticket.ticket.decode().split()
        if name == "large":
            return flight.RecordBatchStream(pa.table({"id": pa.repeat(0, 1 << 20)}))
        if name in ("fails", "dies"):
            return flight.GeneratorStream(nested().schema, self.ends_early(name))
        return flight.RecordBatchStream(TABLES[name], options=OPTIONS[options])

    def ends_early(self, how):
        yield nested()
        if how == "dies":
            os._exit(0)
        raise flight.FlightUnavailableError("the disk is gone")

    def do_put(self, context, descriptor, reader, writer):
        name = descriptor.path[0].decode()
        try:
            batches = []
            for chunk in reader:
                batches.append(chunk.data)
                writer.write(pa.py_buffer(b"noted"))
            rows = pa.Table.from_batches(batches, reader.schema)
            if name in TABLES:
                require_same(rows, TABLES[name])
            self.uploads[name] = f"{rows.num_rows} rows"
        except Exception:
            self.uploads[name] = "failed"
            raise
        finally:
            self.finished.release()

    def do_exchange(self, context, descriptor, reader, writer):
        writer.write_metadata(b"ready")
        writer.begin(reader.schema, options=OPTIONS[descriptor.command.decode()])
        for chunk in reader:
            writer.write_batch(chunk.data)

    def list_actions(self, context):
        return [("token", "Shows the header"), ("upload", "Tells how one ended")]

    def do_action(self, context, action):
        if action.type == "token":
            return [Token.latest.encode(), action.body]
        name = action.body.to_pybytes().decode()
        while name not in self.uploads:
            self.finished.acquire()
        return [self.uploads[name].encode()]


def serve():
    server = Server("grpc://127.0.0.1:0", middleware={"token": Token()})
    print(server.port, flush=True)
    sys.stdin.read()
    os._exit(0)


def failure_of(work):
    try:
        work()
    except Exception as error:
        return error
    raise AssertionError("it did not fail")


def call(port):
    client = flight.connect(f"grpc://127.0.0.1:{port}")
    path = flight.FlightDescriptor.for_path

    def put(name, rows, options="plain"):
        writer, _ = client.do_put(path(name), rows.schema, flight.FlightCallOptions(write_options=OPTIONS[options]))
        with writer:
            writer.write_table(rows)

    for name, rows in TABLES.items():
        for options in OPTIONS:
            put(name, rows, options)
            require_same(client.do_get(flight.Ticket(name)).read_all(), rows)
            writer, reader = client.do_exchange(path("echo"))
            with writer:
                writer.begin(rows.schema, options=OPTIONS[options])
                writer.write_table(rows)
                writer.done_writing()
                require_same(reader.read_all(), rows)

    info = client.get_flight_info(path("java"))
    assert info.ordered and info.total_records == -1 and info.schema.names == ["id", "symbol", "prices"], info
    assert [listed.descriptor.path for listed in client.list_flights()] == [[b"java"], [b"wide"], [b"fails"]]
    assert client.get_schema(path("java")).schema == info.schema
    assert client.do_get(info.endpoints[0].ticket).read_all().to_pylist() == TABLES["trades"].to_pylist()

    wide = client.do_get(flight.Ticket("wide")).read_all()
    assert wide["symbol"].to_pylist() == [f"{i}{'x' * 1000}" for i in range(10_000)]

    assert client.list_actions() == [("token", "Shows the token")]
    token = flight.FlightCallOptions(headers=[(b"authorization", b"Bearer abc")])
    assert [result.body for result in client.do_action(("token", b"body"), token)] == [b"abc", b"body"]

    error = failure_of(lambda: client.do_get(flight.Ticket("fails")).read_all())
    assert isinstance(error, flight.FlightInternalError) and "hunter2" not in str(error), error
    assert "no flight" in str(failure_of(lambda: client.get_flight_info(path("absent"))))
    error = failure_of(lambda: put("large", pa.table({"id": pa.repeat(0, 1 << 20)})))
    assert "exceeds maximum size" in str(error), error
    print("done")


if __name__ == "__main__":
    serve() if sys.argv[1] == "serve" else call(sys.argv[2])
