"""Reads a table, then runs one operation on it for each further line and prints its size or its median row."""

import io
import itertools
import sys

import pyarrow as pa
import pyarrow.compute
import pyarrow.csv

pa.set_cpu_count(1)
operation, rows = sys.stdin.buffer.readline().split()
table = pyarrow.csv.read_csv(
    io.BytesIO(b"".join(itertools.islice(sys.stdin.buffer, int(rows)))),
    pyarrow.csv.ReadOptions(column_names=["word", "index", "keep"]),
    pyarrow.csv.ParseOptions(delimiter=" "),
    pyarrow.csv.ConvertOptions(column_types={"word": pa.large_string()}),
)
words, indices, mask = (column.combine_chunks() for column in table.columns)
del table

for _ in sys.stdin.buffer:
    if operation == b"SORT":
        result = pyarrow.compute.array_sort_indices(words, null_placement="at_start")
        reply = result[len(result) // 2].as_py()
    else:
        result = words.filter(mask) if operation == b"RETAIN" else words.take(indices)
        reply = result.buffers()[2].size
    del result
    print(reply, flush=True)
