"""The logical values of Arrow data as text, whatever the layout. JavaValues writes Java objects the same way."""

import struct

import numpy as np
import pyarrow as pa
from pyarrow import types

NANOS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
MILLIS_PER_DAY = 86_400_000


def float_text(value):
    return "nan" if value != value else "f" + struct.pack(">d", value).hex()


def sequence(items):
    return "[" + ",".join(items) + "]"


def record(members):
    return "{" + ",".join(members) + "}"


def case(index, value):
    return "null" if value == "null" else f"<{index}:{value}>"


def is_text(t):
    return types.is_string(t) or types.is_large_string(t) or types.is_string_view(t)


def is_binary(t):
    return types.is_binary(t) or types.is_large_binary(t) or types.is_binary_view(t) or types.is_fixed_size_binary(t)


def decoded(t):
    """The type of the values behind any dictionary or runs."""
    return decoded(t.value_type) if types.is_dictionary(t) or types.is_run_end_encoded(t) else t


def meaning(t):
    """All of a leaf's type that a round trip must keep."""
    if types.is_decimal(t):
        return "decimal", t.precision, t.scale
    if isinstance(t, pa.Bool8Type):
        return str(pa.bool_())
    if str(t).endswith("_interval"):
        return "interval"
    return "text" if is_text(t) else "binary" if is_binary(t) else str(t)


def rows(batch, like=None):
    """One line for each row. With `like`, the batch is a record's export of data with that schema."""
    like = pa.struct(batch.schema if like is None else like)
    return values(without_short_intervals(batch.to_struct_array()), like)


def without_short_intervals(array):
    """pyarrow has no array class for month and day-time intervals, so these columns are viewed as integers."""
    storage = {"month_interval": pa.int32(), "day_time_interval": pa.int64()}
    if not any(str(field.type) in storage for field in array.type):
        return array
    return array.view(pa.struct([field.with_type(storage.get(str(field.type), field.type)) for field in array.type]))


def values(array, like):
    t, like = array.type, decoded(like)
    if types.is_dictionary(t):
        known = values(array.dictionary, like)
        return ["null" if i is None else known[i] for i in array.indices.to_pylist()]
    if types.is_run_end_encoded(t):
        known = values(array.values, like)
        wanted = np.arange(array.offset, array.offset + len(array))
        return [known[run] for run in np.searchsorted(array.run_ends.to_numpy(), wanted, side="right")]
    if isinstance(t, pa.FixedShapeTensorType):
        return tensors(array, like)
    if types.is_union(t):
        return cases(array, like)
    if types.is_struct(t):
        assert [f.name for f in t] == [f.name for f in like], (t, like)
        return structs(array, [f.type for f in like])
    if t.num_fields:
        return lists(array, like)
    if str(like) in ("month_interval", "day_time_interval") and types.is_integer(t):
        return ["null" if v is None else short_interval(v, t) for v in array.to_pylist()]
    assert meaning(t) == meaning(like), (t, like)
    return leaves(array)


def masked(array, texts):
    return [text if valid else "null" for text, valid in zip(texts, array.is_valid().to_pylist(), strict=True)]


def structs(array, likes):
    columns = [values(array.field(i), like) for i, like in enumerate(likes)]
    return masked(array, [record(column[row] for column in columns) for row in range(len(array))])


def lists(array, like):
    if types.is_map(like):
        elements = structs(array.values, [like.key_type, like.item_type])
    elif isinstance(like, pa.FixedShapeTensorType):
        # Inside another list, a tensor exports as lists of lists.
        inner = like.value_type
        for _ in like.shape[1:]:
            inner = pa.list_(inner)
        elements = values(array.values, inner)
    else:
        elements = values(array.values, like.value_type)
    return masked(array, [sequence(elements[start:end]) for start, end in ranges(array)])


def ranges(array):
    t, count = array.type, len(array)
    if count == 0:
        return []
    if types.is_fixed_size_list(t):
        return [((array.offset + i) * t.list_size, (array.offset + i + 1) * t.list_size) for i in range(count)]
    starts = array.offsets.to_pylist()
    if types.is_list_view(t) or types.is_large_list_view(t):
        return [(start, start + size) for start, size in zip(starts, array.sizes.to_pylist())]
    return list(zip(starts, starts[1:]))


def tensors(array, like):
    def nested(cells):
        return sequence(nested(part) for part in cells) if isinstance(cells, np.ndarray) else cells

    t, storage = array.type, array.storage
    elements = np.array(values(storage.values, like.value_type), dtype=object)
    order = t.permutation or range(len(t.shape))
    cells = [elements[start:end].reshape(t.shape).transpose(order) for start, end in ranges(storage)]
    return masked(storage, [nested(each) for each in cells])


def cases(array, like):
    t = array.type
    names = [field.name for field in like]
    assert sorted(field.name for field in t) == sorted(names), (t, like)
    if len(array) == 0:
        return []
    places = [names.index(field.name) for field in t]
    children = [case_values(array.field(i), like.field(place).type) for i, place in enumerate(places)]
    window = slice(array.offset, array.offset + len(array))
    codes = np.frombuffer(array.buffers()[1], np.int8)[window]
    at = np.frombuffer(array.buffers()[2], np.int32)[window] if t.mode == "dense" else range(len(array))
    chosen = [t.type_codes.index(code) for code in codes]
    return [case(places[child], children[child][row]) for child, row in zip(chosen, at)]


def case_values(child, like):
    """A case exports as its record: a flag if it has no components, and a struct around a value that is none."""
    t, like = decoded(child.type), decoded(like)
    if types.is_boolean(t) and not types.is_boolean(like):
        assert types.is_null(like) or (types.is_struct(like) and like.num_fields == 0), like
        return [{True: "{}", None: "null"}[flag] for flag in child.to_pylist()]
    if types.is_struct(t) and not types.is_struct(like):
        assert [field.name for field in t] == ["value"], t
        return masked(child, values(child.field(0), like))
    return values(child, like)


def short_interval(value, t):
    if t.bit_width == 32:
        return f"i{value}/0/0"
    days, millis = struct.unpack("<ii", struct.pack("<q", value))
    return f"i0/{days}/{millis * 10**6}"


def leaves(array):
    t = array.type
    if isinstance(t, pa.Bool8Type):
        return leaves(array.storage.cast(pa.bool_()))
    if isinstance(t, pa.BaseExtensionType):
        return leaves(array.storage)
    if types.is_decimal(t):
        unscaled = array.view(pa.binary(t.byte_width)).to_pylist()
        return ["null" if v is None else f"{int.from_bytes(v, 'little', signed=True)}e{-t.scale}" for v in unscaled]
    if types.is_temporal(t) and not types.is_interval(t):
        array = array.view(pa.int32() if t.bit_width == 32 else pa.int64())
    return ["null" if value is None else leaf(value, t) for value in array.to_pylist()]


def leaf(value, t):
    if types.is_boolean(t):
        return "true" if value else "false"
    if types.is_floating(t):
        return float_text(float(value))
    if is_text(t):
        return "s" + value.encode().hex()
    if is_binary(t):
        return "x" + value.hex()
    if types.is_date(t):
        return f"date{value if t.bit_width == 32 else value // MILLIS_PER_DAY}"
    if types.is_interval(t):
        return f"i{value.months}/{value.days}/{value.nanoseconds}"
    if types.is_timestamp(t):
        return f"{'instant' if t.tz else 'local'}{value * NANOS[t.unit]}"
    if types.is_temporal(t):
        return f"{'time' if types.is_time(t) else 'duration'}{value * NANOS[t.unit]}"
    return str(value)


def check(batch, expected, like=None):
    """Asserts that a batch is valid and has the expected rows."""
    batch.validate(full=True)
    same(rows(batch, like), expected)


def same(found, expected):
    assert len(found) == len(expected), f"found {len(found)} rows, expected {len(expected)}"
    for row, (a, b) in enumerate(zip(found, expected)):
        assert a == b, f"row {row}:\n   found {a[:2000]}\nexpected {b[:2000]}"
