"""Adds quotes to a running QuoteService, and prints all that it has. Usage: client.py PORT CERTIFICATE"""

import os
import sys
from pathlib import Path

import pyarrow as pa
from pyarrow import flight

port, certificate, token = sys.argv[1], Path(sys.argv[2]), os.environ["QUOTES_TOKEN"]

client = flight.connect(f"grpc+tls://127.0.0.1:{port}", tls_root_certs=certificate.read_bytes())
options = flight.FlightCallOptions(headers=[(b"authorization", f"Bearer {token}".encode())])

more = pa.table({"symbol": ["GLOBEX", "HOOLI"], "price": [7.25, 3.0]})
writer, _ = client.do_put(flight.FlightDescriptor.for_path("quotes"), more.schema, options)
with writer:
    writer.write_table(more, max_chunksize=8192)

quotes = client.do_get(flight.Ticket("quotes"), options).read_all()
print(quotes.to_pydict())
