"""Python's own protocols, requested schemas and DuckDB. JPypeTest runs this after the prelude."""

import duckdb

StringColumn = jpype.JClass("dev.arrowsmith.StringColumn")


def ticks(stop=5):
    return TickArrow.exportStream(Tick.range(0, stop), 2)


def case_len_and_repr():
    with TickArrow.export(Tick.range(0, 3)) as batch, batch.slice(0, 0) as empty, ticks() as stream:
        assert len(batch) == 3 and repr(batch).startswith("3 rows, 2 columns")
        assert len(empty) == 0 and empty
        assert repr(stream) == "ArrowStream[open]" and "symbol" in repr(stream.field())
    assert "closed" in repr(batch)


def case_a_stream_iterates():
    assert [len(batch) for batch in ticks()] == [2, 2, 1]
    assert pa.Table.from_batches(map(pa.record_batch, list(ticks()))).to_pydict() == columns(0, 5)
    with ticks() as stream:
        first = next(iter(stream))
        assert [len(batch) for batch in stream] == [2, 1]
    assert TickArrow.importRows(first).equals(Tick.range(0, 2))
    assert "the feed dropped" in raised(lambda: list(TickArrow.exportStream(Tick.failingAt(5), 2)))


def case_a_string_column_is_an_array():
    with StringColumn.of("é", None, "") as column:
        array = pa.array(column)
        assert pa.array(column, pa.utf8()).type == pa.utf8()
        assert pl.Series(column).to_list() == ["é", None, ""]
        column.append("later")
        assert len(column) == 4 and "4" in repr(column)
    assert array.type == pa.large_utf8() and array.to_pylist() == ["é", None, ""]


def case_other_columns_are_refused():
    id_, symbol = pa.schema(TickArrow.field())
    consumers = [pa.table, pa.RecordBatchReader.from_stream]
    for fields in ([id_], [symbol, id_], [id_, symbol.with_name("name")], [id_, symbol, id_.with_name("more")]):
        schema = pa.schema(fields)
        for consume in consumers:
            assert "other columns" in raised(lambda: consume(ticks(), schema=schema))
        for consume in (*consumers, pa.record_batch):
            assert "other columns" in raised(lambda: consume(TickArrow.export(Tick.range(0, 3)), schema=schema))
    nested = arrowsmith.to_data(pa.array([[{"a": 1}]]))
    assert "other columns" in raised(lambda: pa.array(nested, pa.list_(pa.struct({"b": pa.int64()}))))


def case_other_types_are_cast_or_refused():
    for schema in (pa.schema(TickArrow.field()), pa.schema({"id": pa.int8(), "symbol": pa.large_utf8()})):
        table = pa.RecordBatchReader.from_stream(ticks(), schema=schema).read_all()
        assert table.schema == schema and table.to_pydict() == columns(0, 5)
        assert pa.record_batch(TickArrow.export(Tick.range(0, 5)), schema=schema).to_pydict() == columns(0, 5)
    assert "128" in raised(lambda: pa.RecordBatchReader.from_stream(ticks(200), schema=schema).read_all())
    column = Float64Rank1.export([1.0, 2.0]).__arrow_c_stream__(pa.int8().__arrow_c_schema__())
    assert pa.ChunkedArray._import_from_c_capsule(column).equals(pa.chunked_array([[1, 2]], pa.int8()))


def case_a_cast_that_would_change_a_value_is_refused():
    def as_array(array, type_):
        return pa.array(arrowsmith.to_data(array), type_)

    def as_stream(array, type_):
        stream = arrowsmith.to_stream(pa.table({"v": array}))
        return pa.RecordBatchReader.from_stream(stream, schema=pa.schema({"v": type_})).read_all()["v"]

    single = pa.float32()
    for read in (as_array, as_stream):
        for array, type_ in [
            (pa.array([0.5, 1e300]), single),
            (pa.array([0.1]), single),
            (pa.array([0.1]).dictionary_encode(), single),
            (pa.array([[{"a": 0.1}], None]), pa.list_(pa.struct({"a": single}))),
            (pa.array([{"k": 0.1}], pa.map_(pa.utf8(), pa.float64())), pa.map_(pa.utf8(), single)),
            (pa.array([2]), pa.bool_()),
            (pa.array([1], pa.timestamp("s")), pa.date32()),
        ]:
            assert "would change" in raised(lambda: read(array, type_)), array
        exact = pa.array([0.1, 0.5, None, float("inf"), float("nan")])[1:]
        assert str(read(exact, single).to_pylist()) == "[0.5, None, inf, nan]"
        maps = pa.array([{"j": 0.1}, None, {"k": 0.5}], pa.map_(pa.utf8(), pa.float64()))[1:]
        assert read(maps, pa.map_(pa.utf8(), single)).to_pylist() == [None, [("k", 0.5)]]


def case_encoded_data_is_given_as_the_plain_values_that_are_requested():
    texts = pa.RunEndEncodedArray.from_arrays([2, 3, 4], ["a", None, "b"])
    lists = pa.array([[1], None, [2, 3]])
    numbers = pa.list_(pa.int64())
    entries = pa.map_(pa.utf8(), pa.utf8())
    nulls = pa.array([False, True, False])
    for source, plain in [
        (texts, pa.utf8()),
        (pa.RunEndEncodedArray.from_arrays([2, 3, 5], lists), numbers),
        (pa.DictionaryArray.from_arrays([2, None, 0, 1], lists), numbers),
        (pa.DictionaryArray.from_arrays([2, 0], lists), pa.large_list(pa.int8())),
        (pa.array([[1], None, [2, 3]], pa.list_view(pa.int64())), numbers),
        (pa.LargeListViewArray.from_arrays([2, 1, 0], [2, 1, 3], texts, mask=nulls), pa.list_(pa.utf8())),
        (pa.ListArray.from_arrays([0, 1, 2, 4], texts, mask=nulls), pa.list_(pa.utf8())),
        (pa.FixedSizeListArray.from_arrays(texts, 2), pa.list_(pa.utf8(), 2)),
        (pa.MapArray.from_arrays([0, 1, 2, 4], list("klmn"), texts, mask=nulls), entries),
        (pa.StructArray.from_arrays([texts[:3]], ["t"], mask=nulls), pa.struct({"t": pa.utf8()})),
    ]:
        for array in (source, source[1:]):
            found = pa.array(arrowsmith.to_data(array), plain)
            assert found.type == plain and found.to_pylist() == array.to_pylist(), (found, array)
            table = pa.table({"v": array, "kept": pa.RunEndEncodedArray.from_arrays([len(array)], [7])})
            schema = table.schema.set(0, pa.field("v", plain))
            found = pa.RecordBatchReader.from_stream(arrowsmith.to_stream(table), schema=schema).read_all()
            found.validate(full=True)
            assert found.schema == schema and found.to_pylist() == table.to_pylist(), (found, table)

    column = arrowsmith.to_stream(pa.chunked_array([texts, texts])).__arrow_c_stream__(pa.utf8().__arrow_c_schema__())
    assert pa.ChunkedArray._import_from_c_capsule(column).to_pylist() == ["a", "a", None, "b"] * 2
    assert "other columns" in raised(lambda: pa.array(arrowsmith.to_data(texts), pa.list_(pa.utf8())))


def case_a_request_for_no_nulls_is_met_or_refused():
    strict = pa.schema([pa.field("v", pa.int64(), nullable=False)])

    def read(values):
        stream = arrowsmith.to_stream(pa.table({"v": values}))
        return pa.RecordBatchReader.from_stream(stream, schema=strict).read_all()

    assert read([1, 2]).schema == strict
    assert "null" in raised(lambda: read([1, None]))


def case_duckdb_reads_and_writes():
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as db:
        for source in (ticks(5000), TickArrow.export(Tick.range(0, 5000))):
            late = TickArrow.importRows(db.sql("SELECT symbol, id FROM source WHERE id >= 4000 ORDER BY id"))
            assert late.equals(Tick.range(4000, 5000))
        source = TickArrow.exportStream(Tick.failingAt(5), 2)
        assert "the feed dropped" in raised(db.sql("SELECT count(*) FROM source").fetchall)

        source = ticks()
        count = db.sql("SELECT count(*) FROM source")
        assert count.fetchall() == [(5,)]
        assert "closed" in raised(count.fetchall)
        source = pa.table(ticks())
        assert db.sql("SELECT count(*) FROM source a, source b").fetchall() == [(25,)]


