"""Seeded random tables, and an exact comparison of two tables."""

import decimal
import random

import pyarrow as pa
import pyarrow.parquet as pq

decimal.getcontext().prec = 100
T = pa.types
NAMES = ["a", "A", "b.c", "", "größe", "list", "element", "key", "x y", "array", "0"]
LEAVES = [
    pa.null(), pa.bool_(), pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint16(), pa.uint32(),
    pa.uint64(), pa.float16(), pa.float32(), pa.float64(), pa.string(), pa.large_string(), pa.string_view(),
    pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(3), pa.date32(), pa.date64(), pa.time32("s"),
    pa.time32("ms"), pa.time64("us"), pa.time64("ns"), pa.timestamp("s"), pa.timestamp("ms", "UTC"),
    pa.timestamp("us", "Asia/Kolkata"), pa.timestamp("ns"), pa.timestamp("ns", "+05:30"), pa.duration("s"),
    pa.duration("ns"), pa.decimal32(7, 2), pa.decimal64(15, 0), pa.decimal128(4, 4), pa.decimal128(18, 3),
    pa.decimal128(19, 0), pa.decimal128(38, 10), pa.decimal256(5, 1), pa.decimal256(76, 38),
    pa.dictionary(pa.int8(), pa.string()), pa.dictionary(pa.int32(), pa.binary()), pa.uuid(), pa.json_(),
]


def is_list(t):
    return hasattr(t, "value_field")


def random_field(rng, name, depth, under_null=False):
    nullable = rng.random() < 0.7
    kind = rng.randrange(12) if depth < 3 else 11
    below = under_null or nullable
    if kind == 0:
        t = pa.struct(random_fields(rng, depth + 1, below))
    elif kind in (1, 2):
        t = rng.choice([pa.list_, pa.list_, pa.large_list])(random_field(rng, "element", depth + 1))
    elif kind == 3:
        t = pa.map_(rng.choice([pa.string(), pa.int32()]), random_field(rng, "value", depth + 1))
    elif kind == 4 and not under_null:
        # pyarrow cannot read a fixed-size list that is null.
        nullable = False
        t = rng.choice([pa.list_(pa.field("element", pa.int16()), 2), pa.fixed_shape_tensor(pa.float32(), [2, 2])])
    else:
        # Below the top, pyarrow cannot always write a view or read a dictionary.
        t = rng.choice([leaf for leaf in LEAVES if depth == 0 or not ("view" in str(leaf) or T.is_dictionary(leaf))])
    metadata = rng.choice([None, None, {"unit": "m²"}, {"PARQUET:field_id": str(rng.randrange(99))}])
    return pa.field(name, t, nullable or T.is_null(t), metadata if name != "value" else None)


def random_fields(rng, depth, under_null=False):
    return [random_field(rng, name, depth, under_null) for name in rng.sample(NAMES, rng.randint(1, 4))]


def random_array(rng, field, count):
    t = field.type
    if isinstance(t, pa.BaseExtensionType):
        return pa.ExtensionArray.from_storage(t, random_array(rng, field.with_type(t.storage_type), count))
    if T.is_dictionary(t):
        values = random_array(rng, pa.field("", t.value_type, False), 5).unique()
        indices = [None if field.nullable and rng.random() < 0.2 else rng.randrange(len(values)) for _ in range(count)]
        return pa.DictionaryArray.from_arrays(pa.array(indices, t.index_type), values)
    share = rng.choice([0, 0.2, 0.2, 1]) if field.nullable else 0
    nulls = [rng.random() < share for _ in range(count)]
    mask = pa.array(nulls, pa.bool_())
    if T.is_struct(t):
        return pa.StructArray.from_arrays([random_array(rng, f, count) for f in t], fields=list(t), mask=mask)
    if T.is_fixed_size_list(t):
        return pa.FixedSizeListArray.from_arrays(random_array(rng, t.value_field, count * t.list_size), type=t)
    if is_list(t) or T.is_map(t):
        offsets = [0]
        for null in nulls:
            offsets.append(offsets[-1] + (0 if null else rng.randrange(4)))
        if T.is_map(t):
            members = [random_array(rng, f, offsets[-1]) for f in (t.key_field, t.item_field)]
            return pa.MapArray.from_arrays(pa.array(offsets, pa.int32()), *members, type=t, mask=mask)
        kind = pa.LargeListArray if T.is_large_list(t) else pa.ListArray
        return kind.from_arrays(offsets, random_array(rng, t.value_field, offsets[-1]), type=t, mask=mask)
    pool = [random_value(rng, t) for _ in range(rng.choice([3, count + 1]))]
    return pa.array([None if null else rng.choice(pool) for null in nulls], t)


def random_value(rng, t):
    if T.is_null(t):
        return None
    if T.is_boolean(t):
        return rng.random() < 0.5
    if T.is_integer(t):
        low = -(2 ** (t.bit_width - 1)) if T.is_signed_integer(t) else 0
        return rng.choice([low, low + 2**t.bit_width - 1, 0, low + rng.getrandbits(t.bit_width)])
    if T.is_floating(t):
        return rng.choice([float("nan"), float("-inf"), -0.0, rng.randrange(-999, 999) / 8])
    if T.is_decimal(t):
        most = 10**t.precision - 1
        return decimal.Decimal(rng.choice([most, -most, -1, rng.randint(-most, most)])).scaleb(-t.scale)
    if T.is_date(t):
        return rng.randrange(-10**6, 10**6) * (86_400_000 if T.is_date64(t) else 1)
    if T.is_time(t):
        return rng.randrange(86_400)
    if T.is_temporal(t):
        return rng.randrange(-10**15, 10**15)
    if T.is_fixed_size_binary(t):
        return rng.randbytes(t.byte_width)
    if "string" in str(t):
        return "".join(rng.choices("ab\0é€😀", k=rng.choice([0, 1, 5, 80])))
    return rng.randbytes(rng.choice([0, 1, 13, 80]))


def random_table(seed):
    rng = random.Random(seed)
    fields = random_fields(rng, 0)
    count = rng.choice([0, 1, 7, 70, 300]) if seed % 50 else 9000
    schema = pa.schema(fields, rng.choice([None, {"source": "tést"}]))
    # A slice has offsets at every level.
    return pa.Table.from_arrays([random_array(rng, f, count + 3) for f in fields], schema=schema).slice(3)


def write_randomly(table, path, seed):
    rng = random.Random(seed)
    pq.write_table(
        table, path, compression=rng.choice(["none", "snappy", "zstd", "gzip", "lz4"]),
        use_dictionary=rng.random() < 0.6, data_page_version=rng.choice(["1.0", "2.0"]),
        row_group_size=rng.choice([50, 10**6]), data_page_size=rng.choice([64, 10**6]),
        write_batch_size=rng.choice([5, 1024]), store_decimal_as_integer=rng.random() < 0.5,
        write_page_checksum=rng.random() < 0.5)


def plain(scalar):
    """Returns a value that compares exactly, whatever its unit or encoding."""
    t = scalar.type
    if not scalar.is_valid:
        return None
    if isinstance(t, pa.BaseExtensionType) or T.is_dictionary(t):
        return plain(scalar.value)
    if T.is_struct(t):
        return [plain(scalar[i]) for i in range(t.num_fields)]
    if is_list(t) or T.is_map(t):
        return [plain(item) for item in scalar.values]
    if T.is_temporal(t):
        unit = getattr(t, "unit", "ms" if T.is_date64(t) else "day")
        return scalar.value * {"day": 86_400 * 10**9, "s": 10**9, "ms": 10**6, "us": 1000, "ns": 1}[unit]
    return repr(scalar.as_py())


def same_values(expected, found):
    assert (expected.num_rows, expected.column_names) == (found.num_rows, found.column_names), found.schema
    for name, a, b in zip(expected.column_names, expected.columns, found.columns):
        if "float" in str(a.type) or "double" in str(a.type) or not a.equals(b):
            for row, (x, y) in enumerate(zip(a, b)):
                assert plain(x) == plain(y), f"{name!r}, {a.type}, row {row}: {plain(x)} is not {plain(y)}"


def described(field):
    t = field.type
    if T.is_map(t):
        below = [described(f.with_name("")) for f in (t.key_field, t.item_field)]
    else:
        below = [described(t.field(i)) for i in range(t.num_fields)]
    kind = (t.id, getattr(t, "list_size", 0)) if below else t
    return field.name, field.nullable, field.metadata or {}, kind, below


def same_tables(expected, found):
    found.validate(full=True)
    for a, b in zip(expected.schema, found.schema):
        assert described(a) == described(b), f"\n{described(a)} is not\n{described(b)}"
    kept = {k: v for k, v in (expected.schema.metadata or {}).items() if not k.startswith(b"org.apache.spark.")}
    assert kept == (found.schema.metadata or {}), f"{kept} is not {found.schema.metadata}"
    same_values(expected, found)


def read_parquet(path):
    return pq.ParquetFile(path).read(use_threads=False)


def read_stream(path):
    return pa.ipc.open_stream(path).read_all()


def write_stream(table, path):
    with pa.ipc.new_stream(path, table.schema) as out:
        out.write_table(table, max_chunksize=101)


def each(cases, check):
    """Runs every case, and fails with all that failed."""
    failures = []
    for case in cases:
        try:
            check(case)
        except Exception as e:
            failures.append(f"{case}: {type(e).__name__} {str(e)[:500]}")
    assert not failures, f"{len(failures)} failed\n" + "\n".join(failures[:20])
