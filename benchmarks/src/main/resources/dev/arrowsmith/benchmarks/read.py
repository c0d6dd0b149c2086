"""Reads a path, then every batch of that file for each further line, and prints the number of rows."""

import sys

import pyarrow as pa

path = sys.stdin.readline().rstrip("\n")
options = pa.ipc.IpcReadOptions(use_threads=False)

for _ in sys.stdin:
    with pa.memory_map(path) as file:
        reader = pa.ipc.open_file(file, options=options)
        print(sum(reader.get_batch(i).num_rows for i in range(reader.num_record_batches)), flush=True)
