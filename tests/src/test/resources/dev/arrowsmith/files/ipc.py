"""Writes and reads Arrow IPC with pyarrow and Polars. It builds on logical.py and arbitrary.py."""

import polars as pl


def write(path, schema, batches, form="stream", **options):
    new = pa.ipc.new_file if form == "file" else pa.ipc.new_stream
    with new(path, schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        for batch in batches:
            writer.write_batch(batch)


def read(path):
    with open(path, "rb") as file:
        data = file.read()
    if data.startswith(b"ARROW1"):
        reader = pa.ipc.open_file(data)
        return reader.schema, [reader.get_batch(i) for i in range(reader.num_record_batches)]
    reader = pa.ipc.open_stream(data)
    return reader.schema, list(reader)


def all_rows(batches):
    return [row for batch in batches for row in rows(batch)]


def assert_same(found_schema, found, schema, batches):
    assert found_schema.equals(schema, check_metadata=True), (found_schema, schema)
    assert [len(batch) for batch in found] == [len(batch) for batch in batches]
    for batch in found:
        batch.validate(full=True)
    same(all_rows(found), all_rows(batches))


def tree(t):
    t = t.storage_type if isinstance(t, pa.BaseExtensionType) else t
    below = [t.value_type] if types.is_dictionary(t) else [t.field(i).type for i in range(t.num_fields)]
    return [t] + [each for child in below for each in tree(child)]


def ipc_holds(t):
    return not (types.is_dictionary(t) and isinstance(t.value_type, pa.BaseExtensionType))


def sample(seed, holds=ipc_holds):
    """Random batches, with offsets at every level, cut down to the columns of which a system holds every type."""
    schema, batches = arbitrary_batches(seed)
    kept = [i for i, field in enumerate(schema) if all(ipc_holds(t) and holds(t) for t in tree(field.type))]
    batches = [batch.select(kept).replace_schema_metadata({"seed": str(seed), b"\xff": b"\0\xfe"}) for batch in batches]
    return batches[0].schema, batches + [batches[0].slice(3, 5), batches[0].slice(2, 0)]


def write_deltas(path, seed):
    """Writes a stream whose dictionaries, of random types, gain a few values with each batch."""
    schema, batches = sample(seed, has_no_dictionary)
    # pyarrow cannot join extension types.
    source = max(batches, key=len).select([i for i, field in enumerate(schema) if "extension<" not in str(field.type)])
    ends = sorted({min(end, len(source)) for end in (1, 2, 5, 6, 17, len(source))})
    names = [str(i) for i in range(source.num_columns)]
    grown = [
        pa.record_batch([pa.DictionaryArray.from_arrays(pa.array(range(end), pa.int32()), c[:end]) for c in source.columns], names)
        for end in ends
    ]
    write(path, grown[0].schema, grown, emit_dictionary_deltas=True)
    return read(path)


def has_no_dictionary(t):
    return not types.is_dictionary(t)


def polars_holds(t):
    if types.is_dictionary(t):
        return is_text(t.value_type) and t.index_type.bit_width >= 32
    if types.is_decimal(t):
        return types.is_decimal128(t) and 0 <= t.scale <= t.precision
    if types.is_timestamp(t):
        return t.unit != "s" and t.tz != "-03:30"
    if types.is_fixed_size_list(t):
        return t.list_size > 0
    refused = [types.is_union, types.is_run_end_encoded, types.is_list_view, types.is_large_list_view, types.is_interval]
    return not any(test(t) for test in refused) and not (types.is_struct(t) and t.num_fields == 0)


def read_polars(path):
    with open(path, "rb") as file:
        is_file = file.read(6) == b"ARROW1"
    return pl.read_ipc(path) if is_file else pl.read_ipc_stream(path)


def assert_same_frame(found, expected):
    assert found.schema == expected.schema, (found.schema, expected.schema)
    same(all_rows(found.to_arrow().to_batches()), all_rows(expected.to_arrow().to_batches()))


# What full validation asks beyond memory safety and UTF-8. Old gold files break the first two, and must open.
VALUE_RULES = ["does not fit in precision", "whole number of days", "acceptable range", "non-monotonic offset"]


def validate_all(addresses):
    """Takes batches over, and returns the position and the fault of each that pyarrow finds invalid."""
    faults = []
    for i, (array, schema) in enumerate(addresses):
        try:
            batch = pa.RecordBatch._import_from_c(array, schema)
            batch.validate()
            batch.validate(full=True)
        except pa.ArrowException as e:
            if not any(rule in str(e) for rule in VALUE_RULES):
                faults.append((i, str(e)))
    return faults


def write_small_samples(folder):
    """Inputs of a few hundred bytes that have every layout, in each format and compression."""
    texts = ["a", None, "größe 名前", "a text that is too long for a view", ""]
    numbers = pa.array([1, None, 3, 4, 5], pa.int16())
    lists = [[1], None, [2, 3], [], [None]]
    words = pa.array(texts).dictionary_encode()
    kinds = pa.array([0, 1, 0, 1, 1], pa.int8())
    columns = [
        [numbers, pa.array([True, None, False, True, True]), pa.nulls(5)],
        [pa.array(texts), pa.array(texts, pa.large_binary())],
        [pa.array(texts, pa.string_view()), pa.array([[t] for t in texts], pa.list_(pa.binary_view()))],
        [pa.array(lists), pa.array(lists, pa.large_list(pa.int8()))],
        [pa.array(lists, pa.list_view(pa.int8())), pa.array(lists, pa.large_list_view(pa.int8()))],
        [pa.array([[1, 2], None, [3, 4], [5, 6], [7, 8]], pa.list_(pa.int8(), 2)), pa.array([b"ab"] * 5, pa.binary(2))],
        [pa.array([{"x": 1, "y": "b"}, None, {}, {"x": 2}, {"y": "é"}])],
        [pa.array([[("k", 1)], None, [], [("a", None), ("b", 2)], []], pa.map_(pa.string(), pa.int8()))],
        [pa.UnionArray.from_sparse(kinds, [numbers, pa.array(texts)])],
        [pa.UnionArray.from_dense(kinds, pa.array([0, 0, 1, 1, 2], pa.int32()), [numbers, pa.array(texts)])],
        [pa.RunEndEncodedArray.from_arrays(pa.array([2, 3, 5], pa.int16()), texts[:3])],
        [words, pa.DictionaryArray.from_arrays(kinds, pa.ListArray.from_arrays([0, 2, 5], words))],
        [numbers.cast(pa.decimal128(9, 2)), pa.array(range(5), pa.timestamp("ms", "UTC")), pa.array(range(5), pa.time32("s"))],
    ]
    for i, arrays in enumerate(columns):
        batch = pa.record_batch(arrays, list("abc")[: len(arrays)], metadata={"k": "v"})
        for form, compression in [("stream", None), ("file", None), ("stream", "lz4" if i % 2 else "zstd")]:
            write(f"{folder}/{i}-{form}-{compression}", batch.schema, [batch], form, compression=compression)
    grown = [pa.record_batch([pa.array(texts[:n]).dictionary_encode()], ["a"]) for n in (1, 3, 5)]
    for form in ["stream", "file"]:
        write(f"{folder}/deltas-{form}", grown[0].schema, grown, form, emit_dictionary_deltas=True)
    write(f"{folder}/replaced", grown[0].schema, grown[::-1], use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)
