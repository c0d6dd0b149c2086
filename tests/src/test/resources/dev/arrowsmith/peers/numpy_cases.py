"""NumPy arrays to Java and back. JPypeTest runs this after the prelude."""

import itertools
import weakref

PREFIXES = "Bool Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64 Float16 Float32 Float64".split()


def ranked(prefix, rank):
    return jpype.JClass(f"dev.arrowsmith.array.{prefix}Rank{rank}")


def case_every_kind_and_rank_arrives_equal():
    for prefix, shape in itertools.product(PREFIXES, [(11,), (3, 5), (2, 3, 4), (0,), (0, 3), (2, 0)]):
        source = np.random.default_rng(1).integers(-2, 3, shape).astype(prefix.lower())
        rows = [row.ravel().tolist() if row.ndim else row for row in source]
        assert pa.array(arrowsmith.to_data(source)).to_pylist() == rows
        with ranked(prefix, len(shape)).view(source) as view:
            assert len(view) == shape[0]
            back = np.asarray(view)
        assert back.dtype == source.dtype and np.array_equal(back, source), (prefix, shape)


def case_any_memory_order_gives_the_same_values():
    cube = np.arange(24.0).reshape(2, 3, 4)
    misaligned = np.frombuffer(b"-" + cube.tobytes(), offset=1).reshape(cube.shape)
    repeated = np.broadcast_to(cube[0], cube.shape)
    others = [np.asfortranarray(cube), cube[::-1, :, ::2], cube.astype(">f8"), misaligned, repeated]
    for source in [*(cube.transpose(axes) for axes in itertools.permutations(range(3))), *others]:
        assert np.array(ranked("Float64", 3).importArray(source)).tolist() == source.tolist()
        flags = source % 3 == 0
        assert np.array(ranked("Bool", 3).importArray(flags)).tolist() == flags.tolist()


def case_nothing_is_copied_and_the_last_user_frees_the_source():
    source = np.arange(6.0).reshape(2, 3).copy()
    address, alive = source.ctypes.data, weakref.ref(source)
    with Float64Rank2.view(source) as view:
        row = np.asarray(view)[1]
        assert np.array(view).flags.writeable and np.asarray(view, "int8").dtype == "int8"
    del source
    assert row.ctypes.data == address + 24 and not row.flags.writeable
    assert row.tolist() == [3, 4, 5] and alive() is not None
    assert repr(view) == "Float64Rank2[closed]" and "closed" in raised(lambda: np.asarray(view))
    del row
    assert alive() is None


def case_an_array_outlives_its_view_while_java_reuses_memory():
    with Float64Rank1.view(Float64Rank1.export(np.full(100_000, 7.0))) as view:
        kept = np.asarray(view)
    Float64Rank1.export(np.zeros(100_000)).close()
    assert (kept == 7).all()


def case_a_java_thread_may_release_the_source():
    source = np.arange(3.0)
    alive, data = weakref.ref(source), arrowsmith.to_data(source)
    del source
    invoke, lang = jpype.JPackage("java").lang.invoke, jpype.JPackage("java").lang
    void = invoke.MethodType.methodType(lang.Void.TYPE)
    close = invoke.MethodHandles.publicLookup().findVirtual(lang.AutoCloseable.class_, "close", void)
    thread = lang.Thread(invoke.MethodHandleProxies.asInterfaceInstance(lang.Runnable.class_, close.bindTo(data)))
    thread.start()
    thread.join()
    assert alive() is None
    assert "ZeroDivisionError" in raised(lambda: [arrowsmith.to_data(np.arange(3.0)).__arrow_c_array__(), 1 / 0])


def case_every_form_of_a_view_converts():
    matrix = np.arange(6.0).reshape(2, 3)
    storage = pa.array([range(6)], pa.list_(pa.float64(), 6))
    permuted = pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(pa.float64(), [2, 3], permutation=[1, 0]), storage)
    forms = [
        (Float64Rank2, Float64Rank2.export(jpype.JArray.of(matrix)), matrix),
        (Float64Rank2, pa.array([[9.0], *matrix.tolist()])[1:], matrix),
        (ranked("Float64", 3), permuted, matrix.T[None]),
        (ranked("Bool", 1), pa.array([True, False, True, True])[1:], [False, True, True]),
    ]
    for kind, data, expected in forms:
        with kind.view(data) as view:
            assert np.array_equal(view, expected)
    with TickArrow.view(TickArrow.export(Tick.range(3, 6))) as view:
        ids = np.asarray(view.columns().id())
        assert repr(view.columns().id()) == "Int64Rank1[3]" and len(view.columns().symbol()) == 3
        assert "TypeError" in raised(lambda: np.asarray(view.columns().symbol()))
    assert ids.tolist() == [3, 4, 5]


def case_what_cannot_be_carried_is_refused():
    assert "mask" in raised(lambda: Float64Rank1.importArray(np.ma.array([1.0, 2.0], mask=[False, True])))
    for source in (np.array(["a"]), np.array([1j]), np.zeros(2, "datetime64[s]"), np.zeros(()), np.zeros((1,) * 4)):
        assert "TypeError: Found a NumPy array" in raised(lambda: arrowsmith.to_data(source))
    assert "float32" in raised(lambda: Float64Rank1.importArray(np.zeros(2, "float32")))
    with Float64Rank1.view(pa.array([1.0, None])) as vector, ranked("Bool", 1).view(np.ones(2, bool)) as flags:
        assert "1 nulls" in raised(lambda: np.asarray(vector))
        assert "copy" in raised(lambda: np.asarray(flags, copy=False))
    with Float64Rank2.view(pa.array([[1.0, 2.0], None], pa.list_(pa.float64(), 2))) as matrix:
        assert "2 nulls" in raised(lambda: np.asarray(matrix))
    with Float64Rank1.export([1.0]) as data:
        assert "TypeError" in raised(lambda: np.asarray(data))
    with arrowsmith.to_stream(np.zeros(2)) as stream:
        assert "TypeError" in raised(lambda: np.asarray(stream))


