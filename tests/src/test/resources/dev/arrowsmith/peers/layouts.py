"""Builds Arrow arrays of known values in random layouts, with junk wherever no reader may look."""
import json
import random

import pyarrow as pa

JUNK = object()
STATUSES = ['OPEN', 'CLOSED', 'WAITING_FOR_THE_CUSTOMER']


class Column:
    """A type: `value` draws a value, and `plain` stores some with no dictionary or runs."""

    def __init__(self, nullable=True):
        self.nullable = nullable

    def draw(self, rng):
        return None if self.nullable and rng.random() < rng.null_share else self.value(rng)

    def array(self, rng, values):
        before, after = rng.choice([(0, 0), (0, 0), (3, 0), (13, 2)])
        store = rng.choice([self.plain, self.plain, self.plain, self.dictionary, self.runs])
        return store(rng, [JUNK] * before + values + [JUNK] * after).slice(before, len(values))

    def dictionary(self, rng, values):
        order = rng.sample(range(len(values)), len(values))
        indices = [None] * len(values)
        for index, row in enumerate(order):
            indices[row] = None if values[row] is None and rng.random() < 0.5 else index
        stored = self.plain(rng, [values[row] for row in order] + [JUNK])
        return pa.DictionaryArray.from_arrays(pa.array(indices, pa.int32()), stored)

    def runs(self, rng, values):
        ends = [i + 1 for i in range(len(values)) if i + 1 == len(values) or values[i + 1] != values[i]]
        stored = self.plain(rng, [values[end - 1] for end in ends])
        return pa.RunEndEncodedArray.from_arrays(pa.array(ends, pa.int32()), stored)


class Leaf(Column):
    """Each form is an Arrow type, what turns a value into one of it, and a value that the Java type would refuse."""

    def __init__(self, value, *forms, nullable=True):
        super().__init__(nullable)
        self.value, self.forms = value, forms

    def plain(self, rng, values):
        kind, store, junk = rng.choice(self.forms)
        return pa.array([junk if v is JUNK else None if v is None else store(v) for v in values], kind)


class Struct(Column):
    def __init__(self, **members):
        super().__init__()
        self.members = members

    def value(self, rng):
        return {name: member.draw(rng) for name, member in self.members.items()}

    def plain(self, rng, values):
        names = rng.sample(list(self.members), len(self.members))
        children = [self.members[name].array(rng, [v[name] if isinstance(v, dict) else JUNK for v in values])
                    for name in names]
        return pa.StructArray.from_arrays(children, [rng.choice([name, name.upper()]) for name in names], mask=nulls(values))


class List(Column):
    def __init__(self, element, size=None, nullable=True):
        super().__init__(nullable)
        self.element, self.size = element, size

    def value(self, rng):
        return [self.element.draw(rng) for _ in range(self.size or rng.randrange(4))]

    def plain(self, rng, values):
        form = rng.choice(['list', 'large', 'view'] + ['fixed'] * (2 if self.size else 0))
        filler = [JUNK] * (self.size if form == 'fixed' else rng.choice([0, 2]))
        lists = [v if isinstance(v, list) else filler for v in values]
        order = rng.sample(range(len(lists)), len(lists)) if form == 'view' else range(len(lists))
        starts, flat = [0] * len(lists), []
        for row in order:
            starts[row] = len(flat)
            flat += lists[row]
        child, mask = self.element.array(rng, flat), nulls(values)
        if form == 'fixed':
            return pa.FixedSizeListArray.from_arrays(child, self.size, mask=mask)
        if form == 'view':
            sizes = pa.array(map(len, lists), pa.int32())
            return pa.ListViewArray.from_arrays(pa.array(starts, pa.int32()), sizes, child, mask=mask)
        kind, offset = (pa.LargeListArray, pa.int64()) if form == 'large' else (pa.ListArray, pa.int32())
        return kind.from_arrays(pa.array(starts + [len(flat)], offset), child, mask=mask)


def nulls(values):
    return pa.array([v is None for v in values], pa.bool_())


def same(value):
    return value


def number(nullable=True):
    return Leaf(lambda rng: rng.randrange(-100, 100), (pa.int32(), same, 7), (pa.int8(), same, 7),
                (pa.int64(), same, 2 ** 40), (pa.float32(), float, 0.5), (pa.float64(), float, 1e300), nullable=nullable)


def text(value, store=same):
    return Leaf(value, *[(kind, store, 'junk') for kind in (pa.string(), pa.large_string(), pa.string_view())])


def status():
    return text(lambda rng: rng.choice(STATUSES), lambda name: random.choice([name, name.lower()]))


def clock(kind):
    """Whole seconds, counted in microseconds."""
    return Leaf(lambda rng: rng.randrange(86_400) * 10 ** 6, (kind('us'), same, 1), (kind('ns'), lambda v: v * 1000, 1),
                (kind('s'), lambda v: v // 10 ** 6, 1 if kind is time else 2 ** 60))


def time(unit):
    return pa.time32(unit) if unit == 's' else pa.time64(unit)


def instant():
    return clock(lambda unit: pa.timestamp(unit, 'Europe/Paris'))


def place():
    return Struct(floor=number(), name=text(lambda rng: 'é' * rng.randrange(9)), status=status(), at=instant(),
                  open=Leaf(lambda rng: rng.random() < 0.5, (pa.bool_(), same, True)), codes=List(number()))


TRIP = Struct(
    home=place(), stops=List(place()), grid=List(List(number())), tags=List(text(lambda rng: str(rng.random()))),
    states=List(status()), vector=List(number(False), 3), matrix=List(List(number(False), 3, False), 2),
    day=Leaf(lambda rng: rng.randrange(-9999, 9999), (pa.date32(), same, 1), (pa.date64(), lambda v: v * 86_400_000, 0)),
    start=clock(time), span=clock(pa.duration))


def trips(seed, count):
    """Returns a batch, and its rows as JSON."""
    random.seed(seed)
    rng = random.Random(seed)
    rng.null_share = rng.choice([0, 0.2, 0.2, 1 if count < 100 else 0.5])
    rows = [TRIP.value(rng) for _ in range(count)]
    batch = TRIP.plain(rng, [JUNK] + rows).slice(1)
    return batch, json.dumps([listed(row) for row in rows], ensure_ascii=False).replace('"', '')


def listed(value):
    if isinstance(value, dict):
        value = list(value.values())
    return [listed(v) for v in value] if isinstance(value, list) else value
