"""Connects Arrowsmith to Python's Arrow libraries, in a JVM that JPype hosts. Nothing is copied.

Importing this module, before or after jpype.startJVM, has these effects:

* ArrowData, ArrowStream and ArrowField speak the Arrow PyCapsule protocol. A consumer takes the data or stream over.
* A Java method with one of them as a parameter accepts any Python object that speaks the protocol, and NumPy arrays.
* The views of dev.arrowsmith.array convert to NumPy arrays, and a StringColumn to an Arrow array.
* The JVM is not destroyed at exit, so that Python can still release what Java exported.
"""

import atexit
import ctypes
import functools
import math

import jpype
import jpype.config

__all__ = ["to_data", "to_field", "to_stream"]

_DATA, _FIELD, _STREAM = "dev.arrowsmith.ArrowData", "dev.arrowsmith.ArrowField", "dev.arrowsmith.ArrowStream"

# The prefix of the classes in dev.arrowsmith.array, by NumPy's name for their kind.
_KINDS = {
    prefix.lower(): prefix
    for prefix in "Bool Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64 Float16 Float32 Float64".split()
}

# A capsule keeps a pointer to its name, and may outlive this module, so the names are never freed.
_NAMES = {
    name: ctypes.c_char_p(name.encode()) for name in ("arrow_schema", "arrow_array", "arrow_array_stream", "owner")
}
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_NAMES))

_capsule_new = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def to_data(source):
    """Returns an array, batch, table or data frame as an ArrowData. Several chunks are copied into one."""
    if hasattr(source, "__arrow_c_array__"):
        schema, array = source.__arrow_c_array__()
        return jpype.JClass(_DATA).take(_address(schema, "arrow_schema"), _address(array, "arrow_array"))
    if hasattr(source, "__arrow_c_stream__"):
        return to_stream(source).readAll()
    if hasattr(source, "__array_interface__"):
        return _from_numpy(source)
    raise TypeError(f"{type(source).__name__} has neither Arrow's capsules nor NumPy's __array_interface__")


def to_stream(source):
    """Returns a reader, table, data frame, batch or array as an ArrowStream."""
    if hasattr(source, "__arrow_c_stream__"):
        stream = source.__arrow_c_stream__()
        return jpype.JClass(_STREAM).take(_address(stream, "arrow_array_stream"))
    return jpype.JClass(_STREAM).of(to_data(source))


def to_field(source):
    """Returns a schema, field or type as an ArrowField."""
    schema = source.__arrow_c_schema__()
    return jpype.JClass(_FIELD).take(_address(schema, "arrow_schema"))


for _protocol in ("__arrow_c_array__", "__arrow_c_stream__", "__array_interface__"):
    jpype.JConversion(_DATA, attribute=_protocol)(lambda _, source: to_data(source))
    jpype.JConversion(_STREAM, attribute=_protocol)(lambda _, source: to_stream(source))
jpype.JConversion(_FIELD, attribute="__arrow_c_schema__")(lambda _, source: to_field(source))


def _text(self):
    return str(self.toString())


def _length(self):
    return self.length()


def _true(self):
    """Keeps an empty batch from ending `while batch := stream.next()`."""
    return True


def _no_array(self, dtype=None, copy=None):
    """Keeps NumPy from wrapping the Java object itself in an array."""
    raise TypeError("Only the views of dev.arrowsmith.array convert to NumPy. Pass Arrow data through pyarrow")


@jpype.JImplementationFor(_FIELD)
class _Field:
    __repr__ = _text

    def __arrow_c_schema__(self):
        owner = jpype.JClass(_DATA).allocate()
        capsule = _capsule(owner, owner.schemaAddress(), "arrow_schema")
        self.exportTo(owner.schemaAddress())
        return capsule


@jpype.JImplementationFor(_DATA)
class _Data:
    __repr__, __len__, __bool__, __array__ = _text, _length, _true, _no_array

    def __arrow_c_schema__(self):
        return self.field().__arrow_c_schema__()

    def __arrow_c_array__(self, requested_schema=None):
        with self:
            if wanted := _cast_for(self, requested_schema):
                return _cast(_pyarrow().array(self), wanted.type).__arrow_c_array__()
            owner = jpype.JClass(_DATA).take(self.schemaAddress(), self.arrayAddress())
        array = _capsule(owner, owner.arrayAddress(), "arrow_array")
        return owner.__arrow_c_schema__(), array

    def __arrow_c_stream__(self, requested_schema=None):
        return jpype.JClass(_STREAM).of(self).__arrow_c_stream__(requested_schema)


@jpype.JImplementationFor(_STREAM)
class _Stream:
    __repr__, __array__ = _text, _no_array

    def __iter__(self):
        """Yields the remaining batches, and closes the stream at their end. Python closes a batch that it drops."""
        try:
            while batch := self.next():
                batch._closer = _capsule(batch, batch.arrayAddress(), "owner")
                yield batch
        except Exception:
            self.close()
            raise
        self.close()

    def __arrow_c_schema__(self):
        return self.field().__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema=None):
        with self:
            if wanted := _cast_for(self, requested_schema):
                return _cast_stream(self, wanted.type).__arrow_c_stream__()
            owner = jpype.JClass(_STREAM).allocate()
            capsule = _capsule(owner, owner.address(), "arrow_array_stream")
            self.moveTo(owner.address())
        return capsule


@jpype.JImplementationFor("dev.arrowsmith.StringColumn")
class _Strings:
    def __arrow_c_array__(self, requested_schema=None):
        return self.export().__arrow_c_array__(requested_schema)


@jpype.JImplementationFor("dev.arrowsmith.StringColumnView")
@jpype.JImplementationFor("dev.arrowsmith.ColumnView")
class _Column:
    __repr__, __len__, __bool__, __array__ = _text, _length, _true, _no_array


class _View:
    __bool__ = _true

    def __len__(self):
        return _shape(self)[0]

    def __repr__(self):
        try:
            return f"{_class_name(self)}{list(_shape(self))}"
        except jpype.JClass("dev.arrowsmith.ArrowException"):
            return f"{_class_name(self)}[closed]"

    def __array__(self, dtype=None, copy=None):
        return _to_numpy(self, dtype, copy)


for _prefix in _KINDS.values():
    for _rank in (1, 2, 3):
        jpype.JImplementationFor(f"dev.arrowsmith.array.{_prefix}Rank{_rank}")(_View)


def _cast_for(source, requested_schema):
    """Returns a requested schema as a pyarrow field if it needs a cast. One with other columns is refused."""
    if requested_schema is None:
        return None
    found, wanted = source.field(), jpype.JClass(_FIELD).take(_address(requested_schema, "arrow_schema"))
    if _outline(found, formats=False) != _outline(wanted, formats=False):
        raise ValueError(f"The requested schema has other columns than the data.\nRequested: {wanted}\nFound: {found}")
    is_met = _outline(found, formats=True) == _outline(wanted, formats=True) and not _forbids_nulls(found, wanted)
    return None if is_met else _pyarrow().field(wanted)


def _forbids_nulls(found, wanted):
    """Returns whether a request forbids nulls in a child that admits them."""
    pairs = zip(found.children(), wanted.children())
    return any((ours.nullable() and not theirs.nullable()) or _forbids_nulls(ours, theirs) for ours, theirs in pairs)


def _outline(field, formats):
    """Returns a field's nesting and the names of its struct members, and if asked, its formats and encodings."""
    format_, values = str(field.format()), field.dictionary()
    if not formats and (values or format_ == "+r"):
        return _outline(values or field.children()[1], formats)
    children = field.children()[0].children() if format_ == "+m" else field.children()
    members = [(str(child.name()) if format_ == "+s" else None, _outline(child, formats)) for child in children]
    return (members, format_, values and _outline(values, formats)) if formats else members


def _cast_stream(stream, wanted):
    """Returns a stream as a pyarrow reader of batches, which is lazy, or as a chunked array of any other type."""
    pa = _pyarrow()
    if not pa.types.is_struct(wanted):
        return pa.chunked_array([_cast(chunk, wanted) for chunk in pa.chunked_array(stream).chunks], wanted)
    reader, schema = pa.RecordBatchReader.from_stream(stream), pa.schema(wanted)
    if not _is_encoded(pa.struct(reader.schema)):
        pa.RecordBatchReader.from_batches(reader.schema, []).cast(schema)  # Refuses at once what has no cast.

    def cast(batch):
        plain = pa.RecordBatch.from_struct_array(_decoded(batch.to_struct_array(), wanted))
        result = plain.cast(schema)
        _require_same(plain.to_struct_array(), result.to_struct_array())
        return result

    return pa.RecordBatchReader.from_batches(schema, map(cast, reader))


def _cast(array, wanted):
    plain = _decoded(array, wanted)
    result = plain.cast(wanted)
    _require_same(plain, result)
    return result


def _require_same(source, result, path=()):
    """Refuses a cast whose values do not cast back. Even a safe one rounds floats, and drops a date's time."""
    import pyarrow.compute as pc

    if source.type == result.type:
        return
    pa, source, result = _pyarrow(), _plain(source), _plain(result)
    if source.type == result.type or source.null_count == len(source):
        return
    if pa.types.is_struct(source.type):
        for field, ours, theirs in zip(source.type, source.flatten(), result.flatten()):
            _require_same(ours, theirs, (*path, field.name))
    elif pa.types.is_nested(source.type):
        _require_same(source.flatten(), result.flatten(), path)
    else:
        problem = f"Column '{'.'.join(path)}': the requested {result.type} would change"
        try:
            back = result.cast(source.type)
        except pa.ArrowException as error:
            raise ValueError(f"{problem} values of {source.type}") from error
        if back.equals(source):
            return
        if pa.types.is_floating(source.type):
            source, back = source.cast(pa.float64()), back.cast(pa.float64())
        is_nan = pc.not_equal(source, source)
        changed = source.filter(pc.if_else(is_nan, pc.equal(back, back), pc.not_equal(source, back)))
        if len(changed):
            raise ValueError(f"{problem} the value {changed[0]}")


def _plain(array):
    """Returns an array's values without its dictionary or extension type, and maps as lists."""
    pa, type_ = _pyarrow(), array.type
    if isinstance(type_, pa.BaseExtensionType):
        return _plain(array.storage)
    if pa.types.is_dictionary(type_):
        return _plain(array.dictionary_decode())
    if pa.types.is_map(type_):
        return array.view(pa.list_(type_.field(0)))
    return array


def _is_encoded(type_):
    """Returns whether a type has a part that pyarrow's cast refuses, or in the case of a list view, misreads."""
    types = _pyarrow().types
    if types.is_dictionary(type_):
        return types.is_nested(type_.value_type)
    if types.is_run_end_encoded(type_) or types.is_list_view(type_) or types.is_large_list_view(type_):
        return True
    return any(_is_encoded(type_.field(i).type) for i in range(type_.num_fields))


def _decoded(array, wanted):
    """Returns an array in which such parts are plain values, unless they have the wanted type already."""
    pa, type_ = _pyarrow(), array.type
    if type_ == wanted or not _is_encoded(type_):
        return array
    import pyarrow.compute as pc

    if pa.types.is_dictionary(type_):
        return _decoded(array.dictionary, wanted).take(array.indices)
    if pa.types.is_run_end_encoded(type_):
        # pyarrow decodes runs of numbers, but not of nested values.
        runs = pa.RunEndEncodedArray.from_arrays(array.run_ends, pa.array(range(len(array.run_ends)), pa.int64()))
        return _decoded(array.values, wanted).take(pc.run_end_decode(runs.slice(array.offset, len(array))))
    if pa.types.is_union(type_) or wanted.num_fields != type_.num_fields:
        raise ValueError(f"pyarrow cannot convert {type_} to the requested {wanted}")
    if pa.types.is_struct(type_):
        members = [_decoded(array.field(i), field.type) for i, field in enumerate(wanted)]
        return pa.StructArray.from_arrays(members, [field.name for field in type_], mask=array.is_null())
    return _decoded_lists(array, _decoded(array.values, wanted.field(0).type))


def _decoded_lists(array, values):
    """Returns lists or maps of any layout with offsets, and with other values in place of their own."""
    import pyarrow.compute as pc

    pa, type_ = _pyarrow(), array.type
    if pa.types.is_fixed_size_list(type_):
        size = type_.list_size
        return pa.FixedSizeListArray.from_arrays(
            values.slice(array.offset * size, len(array) * size), size, mask=array.is_null()
        )
    offsets = pa.concat_arrays([array.offsets])  # from_arrays takes no slice.
    if pa.types.is_list_view(type_) or pa.types.is_large_list_view(type_):
        sizes = pc.if_else(array.is_null(), 0, array.sizes).cast(pa.int64())
        values = pa.LargeListViewArray.from_arrays(offsets.cast(pa.int64()), sizes, values).flatten()
        offsets = pa.concat_arrays([pa.array([0], pa.int64()), pc.cumulative_sum(sizes)])
    if pa.types.is_map(type_):
        return pa.MapArray.from_arrays(offsets, *values.flatten(), mask=array.is_null())
    return pa.LargeListArray.from_arrays(offsets.cast(pa.int64()), values, mask=array.is_null())


def _pyarrow():
    try:
        import pyarrow
    except ImportError as error:
        raise ValueError("The requested schema has other types than the data, and a cast needs pyarrow") from error
    return pyarrow


def _from_numpy(source):
    """Wraps an array as a vector or tensor. One that is not row-major, aligned and little-endian is copied first."""
    import numpy as np

    if np.ma.is_masked(source):
        raise TypeError("A masked array would lose its mask. Pass pyarrow.array(masked) instead")
    array = np.asarray(source)
    if array.dtype.name not in _KINDS or array.ndim not in (1, 2, 3):
        raise TypeError(
            f"Found a NumPy array of {array.dtype} with rank {array.ndim}, but expected numbers or booleans with"
            " rank 1 to 3. Convert it with pyarrow"
        )
    kind = jpype.JClass(f"dev.arrowsmith.array.{_KINDS[array.dtype.name]}Rank{array.ndim}")
    if array.dtype.name == "bool":
        flags = jpype.JArray(jpype.JBoolean)(array.ravel())
        return kind.export(flags) if array.ndim == 1 else kind.exportTensor(flags, *array.shape)

    array = np.require(array, array.dtype.name, ["C_CONTIGUOUS", "ALIGNED"])
    segment = jpype.JClass("java.lang.foreign.MemorySegment")
    values = jpype.JObject(segment.ofAddress(array.ctypes.data), segment).reinterpret(array.nbytes)
    drop = _dropper(array)
    data = kind.wrap(values, drop) if array.ndim == 1 else kind.wrapTensor(values, *array.shape, drop)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(array))
    return data


def _to_numpy(view, dtype, copy):
    """Returns a read-only array over a view's memory, which it keeps alive. Booleans are unpacked into a copy."""
    import numpy as np

    if nulls := view.nullCount():
        raise ValueError(f"The view has {nulls} nulls, which a NumPy array cannot hold")
    kind, shape = _class_name(view).partition("Rank")[0].lower(), _shape(view)
    if kind == "bool" and copy is False:
        raise ValueError("Arrow packs booleans into bits, so NumPy needs a copy")
    values = np.asarray(_Memory(view))
    if kind == "bool":
        values = np.unpackbits(values, count=math.prod(shape), bitorder="little")
    array = values.view(kind).reshape(shape, order="C" if len(shape) == 1 or view.isRowMajor() else "F")
    # NumPy converts the result to the dtype by itself.
    return np.array(array, dtype) if copy else array


class _Memory:
    """The bytes of a view, for as long as a NumPy array refers to this object."""

    def __init__(self, view):
        arena = jpype.JClass("java.lang.foreign.Arena").ofShared()
        self._closer = _capsule(arena, id(self), "owner")
        values = view.segment(arena)
        size = int(values.byteSize())
        address = int(values.address()) if size else id(self)  # NumPy refuses NULL.
        self.__array_interface__ = {"version": 3, "typestr": "|u1", "shape": (size,), "data": (address, True)}


def _class_name(view):
    return str(view.getClass().getSimpleName())


def _shape(view):
    return tuple(map(int, view.shape() if hasattr(view, "shape") else [view.length()]))


def _address(capsule, name):
    return jpype.JLong(_capsule_pointer(capsule, _NAMES[name]))


def _capsule(owner, address, name):
    """Returns a capsule of an address, whose destructor closes the owner."""
    owners, destructor = _destructor()
    capsule = _capsule_new(address, _NAMES[name], destructor)
    owners.put(jpype.JClass("java.lang.Long").valueOf(id(capsule)), owner)
    return capsule


@functools.cache
def _destructor():
    """Returns a map from capsule to owner, and a C function that does owners.remove(capsule).close().

    The function is built in Java, because Python destroys capsules while an exception is on its way, and during
    shutdown. A ctypes callback would lose the exception in the first case and be gone in the second.
    """
    java = jpype.JPackage("java")
    foreign, handles = java.lang.foreign, java.lang.invoke.MethodHandles
    signature = java.lang.invoke.MethodType.methodType
    void, anything, closeable = java.lang.Void.TYPE, java.lang.Object.class_, java.lang.AutoCloseable.class_

    owners = java.util.concurrent.ConcurrentHashMap()
    remove = handles.publicLookup().bind(owners, "remove", signature(anything, anything))
    close = handles.publicLookup().findVirtual(closeable, "close", signature(void))
    destroy = handles.filterReturnValue(remove.asType(signature(closeable, java.lang.Long.TYPE)), close)

    # An exception that left the upcall would end the process.
    throwable = java.lang.Throwable.class_
    report = handles.publicLookup().findVirtual(throwable, "printStackTrace", signature(void))
    guarded = handles.catchException(destroy, throwable, report)

    takes_pointer = foreign.FunctionDescriptor.ofVoid(foreign.ValueLayout.JAVA_LONG)
    linker = jpype.JObject(foreign.Linker.nativeLinker(), foreign.Linker)
    stub = linker.upcallStub(guarded, takes_pointer, foreign.Arena.global_())
    return owners, int(stub.address())


def _dropper(python_object):
    """Returns a Runnable that gives up one reference to an object, on any thread."""
    invoke = jpype.JPackage("java").lang.invoke
    drop = invoke.MethodHandles.insertArguments(_drop(), 0, jpype.JClass("java.lang.Long").valueOf(id(python_object)))
    return invoke.MethodHandleProxies.asInterfaceInstance(jpype.JClass("java.lang.Runnable").class_, drop)


@functools.cache
def _drop():
    """Returns Py_DecRef under the GIL, unless Python is shutting down. It is built in Java, as the destructor is."""
    java = jpype.JPackage("java")
    foreign, handles = java.lang.foreign, java.lang.invoke.MethodHandles
    layout, signature = foreign.ValueLayout, foreign.FunctionDescriptor
    linker = jpype.JObject(foreign.Linker.nativeLinker(), foreign.Linker)

    def function(name, descriptor):
        address = ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value
        return linker.downcallHandle(foreign.MemorySegment.ofAddress(address), descriptor)

    running = function("Py_IsInitialized", signature.of(layout.JAVA_BOOLEAN))
    lock = function("PyGILState_Ensure", signature.of(layout.JAVA_INT))
    drop = function("Py_DecRef", signature.ofVoid(layout.JAVA_LONG))
    unlock = function("PyGILState_Release", signature.ofVoid(layout.JAVA_INT))

    drop_and_unlock = handles.foldArguments(handles.dropArguments(unlock, 1, java.lang.Long.TYPE), 1, drop)
    return handles.guardWithTest(running, handles.foldArguments(drop_and_unlock, lock), handles.empty(drop.type()))


jpype.config.destroy_jvm = False


@atexit.register
def _end_reference_thread():
    """Ends JPype's thread that frees Python objects. If it waits for the GIL at exit, some Python versions abort.

    The queue's own stop() also frees every object that Java holds, which a stream's release may yet call.
    """
    if not jpype.isJVMStarted():
        return
    queue = jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance()
    stopped, thread = (queue.getClass().getDeclaredField(name) for name in ("isStopped", "queueThread"))
    stopped.setAccessible(True)
    thread.setAccessible(True)
    stopped.setBoolean(queue, True)
    thread.get(queue).interrupt()
    thread.get(queue).join(10_000)
    stopped.setBoolean(queue, False)  # A stopped queue frees each new object at once.
