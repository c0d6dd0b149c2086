"""Seeded random schemas and data. Every array at every level has an offset, unused rows, and values under its nulls."""

import random

NAMES = ["id", "temp_max", "tempMax", "Temp Max", "value", "key", "legs", "class", "0", "", "größe", "名前", "List", "a.b"]
UNITS = ["s", "ms", "us", "ns"]
INTEGERS = [pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64()]
TEXTS = [pa.string(), pa.large_string(), pa.string_view()]
KEYS = TEXTS + [pa.int32(), pa.int64(), pa.uint64(), pa.date32(), pa.binary(), pa.timestamp("s")]
LISTS = [pa.list_, pa.large_list, pa.list_view, pa.large_list_view]


def arbitrary_batches(seed):
    source = Arbitrary(seed)
    # One seed in ten has a batch that spans several of the blocks in which rows are read.
    long = seed % 10 == 0
    schema = pa.schema(source.fields(source.rng.randint(1, 5), 2 if long else 3))
    lengths = [2100 if long else source.rng.randint(9, 70), source.rng.randint(0, 2), source.rng.randint(1, 20)]
    return schema, [pa.record_batch([source.array(f.type, n, f.nullable) for f in schema], schema) for n in lengths]


class Arbitrary:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def fields(self, count, depth):
        return [self.field(name, depth) for name in self.rng.sample(NAMES, count)]

    def field(self, name, depth):
        t = self.type(depth)
        return pa.field(name, t, types.is_null(decoded(t)) or self.rng.random() < 0.7)

    def type(self, depth):
        rng = self.rng
        if depth == 0 or rng.random() < 0.15:
            return self.leaf_type()
        match rng.choice(["list", "list", "fixed", "struct", "struct", "map", "union", "dictionary", "runs", "tensor"]):
            case "list":
                return rng.choice(LISTS)(self.field("element", depth - 1))
            case "fixed":
                return pa.list_(self.field("item", depth - 1), rng.randint(0, 3))
            case "struct":
                return pa.struct(self.fields(rng.choice([0, 1, 1, 2, 2, 3, 3]), depth - 1))
            case "map":
                return pa.map_(rng.choice(KEYS), self.field("value", depth - 1))
            case "union":
                children = [field.with_nullable(True) for field in self.fields(rng.randint(1, 3), depth - 1)]
                return pa.union(children, rng.choice(["dense", "sparse"]), rng.sample(range(128), len(children)))
            case "dictionary":
                return pa.dictionary(rng.choice(INTEGERS), decoded(self.type(depth - 1)))
            case "runs":
                return pa.run_end_encoded(rng.choice(INTEGERS[1:4]), decoded(self.type(depth - 1)))
        shape = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
        order = rng.choice([None, rng.sample(range(len(shape)), len(shape))])
        return pa.fixed_shape_tensor(rng.choice(INTEGERS + [pa.float32(), pa.float64()]), shape, permutation=order)

    def leaf_type(self):
        rng = self.rng
        decimal, digits = rng.choice([(pa.decimal32, 9), (pa.decimal64, 18), (pa.decimal128, 38), (pa.decimal256, 76)])
        families = [
            INTEGERS,
            TEXTS + [pa.dictionary(rng.choice(INTEGERS), rng.choice(TEXTS))],
            [pa.bool_(), pa.bool_(), pa.null(), pa.bool8(), pa.uuid()],
            [pa.float16(), pa.float32(), pa.float64(), decimal(rng.choice([digits, rng.randint(1, digits)]), rng.randint(-3, 9))],
            [pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(rng.randint(1, 20))],
            [pa.date32(), pa.date64(), pa.time32(rng.choice(UNITS[:2])), pa.time64(rng.choice(UNITS[2:]))],
            [
                pa.timestamp(rng.choice(UNITS), rng.choice([None, "UTC", "Asia/Tokyo", "-03:30"])),
                pa.duration(rng.choice(UNITS)),
                pa.month_day_nano_interval(),
            ],
        ]
        return rng.choice(rng.choice(families))

    def array(self, t, length, nullable):
        before = self.rng.choice([0, 1, 3, 8, 11])
        return self.whole(t, before + length + self.rng.randint(0, 2), nullable).slice(before, length)

    def child(self, field, length):
        return self.array(field.type, length, field.nullable)

    def whole(self, t, n, nullable):
        rng = self.rng
        share = rng.choice([0, 0.2, 0.2, 0.5, 0.9]) if nullable else 0
        valid = np.array([rng.random() >= share for _ in range(n)], dtype=bool)
        bitmap = pa.py_buffer(np.packbits(valid, bitorder="little")) if share else None

        def build(buffers, *children):
            return pa.Array.from_buffers(t, n, buffers, children=list(children))

        if types.is_null(t):
            return pa.nulls(n)
        if isinstance(t, pa.FixedShapeTensorType):
            elements = self.array(t.value_type, n * t.storage_type.list_size, False)
            return t.wrap_array(pa.Array.from_buffers(t.storage_type, n, [bitmap], children=[elements]))
        if isinstance(t, pa.BaseExtensionType):
            return t.wrap_array(self.whole(t.storage_type, n, nullable))
        if types.is_dictionary(t):
            known = self.array(t.value_type, rng.randint(1, 8), nullable)
            indices = buffer([rng.randrange(len(known)) for _ in range(n)], t.index_type.to_pandas_dtype())
            return pa.DictionaryArray.from_buffers(t, n, [bitmap, indices], known)
        if types.is_run_end_encoded(t):
            ends = [end for end in range(1, n) if rng.random() < 0.3] + [n + 1]
            run_ends = pa.array([7] + ends, t.run_end_type).slice(1)
            return build([None], run_ends, self.array(t.value_type, len(ends), nullable))
        if types.is_struct(t):
            return build([bitmap], *[self.child(field, n) for field in t])
        if types.is_fixed_size_list(t):
            return build([bitmap], self.child(t.value_field, n * t.list_size))
        if types.is_union(t):
            return build(*self.union(t, n, nullable))
        if t.num_fields:
            buffers, elements = self.lists(t, n)
            return build([bitmap] + buffers, elements)
        if types.is_string_view(t) or types.is_binary_view(t):
            return pa.array([self.bytes(t) for _ in range(n)], t, mask=~valid)
        return pa.Array.from_buffers(t, n, [bitmap] + self.leaves(t, n))

    def union(self, t, n, nullable):
        chosen = [self.rng.randrange(t.num_fields) for _ in range(n)]
        buffers = [None, buffer([t.type_codes[child] for child in chosen], np.int8)]
        lengths = [n] * t.num_fields
        if t.mode == "dense":
            lengths, offsets = [0] * t.num_fields, []
            for child in chosen:
                lengths[child] += self.rng.choice([1, 1, 2])
                offsets.append(lengths[child] - 1)
            buffers.append(buffer(offsets, np.int32))
        return buffers, *[self.array(field.type, length, True) for field, length in zip(t, lengths)]

    def lists(self, t, n):
        rng = self.rng
        width = np.int64 if types.is_large_list(t) or types.is_large_list_view(t) else np.int32
        sizes = [rng.choice([0, 1, 1, 2, 4]) for _ in range(n)]
        offsets = np.cumsum([rng.randint(0, 3)] + sizes)
        total = int(offsets[-1]) + rng.randint(0, 2)
        if types.is_list_view(t) or types.is_large_list_view(t):
            starts = [rng.randint(0, total - size) for size in sizes]
            return [buffer(starts, width), buffer(sizes, width)], self.child(t.value_field, total)
        if not types.is_map(t):
            return [buffer(offsets, width)], self.child(t.value_field, total)
        keys = [f"key {i:0{i % 20}}" if is_text(t.key_type) or is_binary(t.key_type) else i for i in range(total + 3)]
        children = [pa.array(keys, t.key_type).slice(2), self.child(t.item_field, total + 1)]
        return [buffer(offsets, width)], pa.StructArray.from_arrays(children, fields=list(t.field(0).type)).slice(1)

    def bytes(self, t):
        size = self.rng.choice([0, 1, 3, 12, 13, 30])
        if is_text(t):
            return "".join(self.rng.choices(self.rng.choice(["abc ?", "aé矢😀\0\ufffd"]), k=size)).encode()
        return self.rng.randbytes(size)

    def leaves(self, t, n):
        if types.is_boolean(t):
            return [pa.py_buffer(self.rng.randbytes(n // 8 + 1))]
        if is_text(t) or (is_binary(t) and not types.is_fixed_size_binary(t)):
            return pa.array([self.bytes(t) for _ in range(n)], t).buffers()[1:]
        return [pa.py_buffer(b"".join(self.fixed(t) for _ in range(n)))]

    def fixed(self, t):
        rng, width = self.rng, t.byte_width
        if types.is_decimal(t):
            low, high = 1 - 10**t.precision, 10**t.precision - 1
        elif types.is_time(t):
            low, high = 0, 86_400 * 10**9 // NANOS[t.unit] - 1
        elif types.is_date64(t):
            return (rng.randint(-(10**9), 10**9) * MILLIS_PER_DAY).to_bytes(width, "little", signed=True)
        elif types.is_timestamp(t) and t.unit == "s":
            low, high = -(10**16), 10**16
        else:
            low, high = -(1 << 8 * width - 1), (1 << 8 * width - 1) - 1
        value = rng.choice([low, high, max(low, -1), 0, rng.randint(low, high), rng.randint(low, high) >> rng.randint(0, 8 * width)])
        return value.to_bytes(width, "little", signed=True)


def buffer(numbers, dtype):
    return pa.py_buffer(np.array(numbers, dtype=dtype))
