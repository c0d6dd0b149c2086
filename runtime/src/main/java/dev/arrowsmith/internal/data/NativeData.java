package dev.arrowsmith.internal.data;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.abi.ExportedTree;
import dev.arrowsmith.internal.abi.SchemaImport;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.abi.StructBlock;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.FlatShape;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds its contents in the two C structs alone, so whatever a peer does to them is seen at the next call. */
public final class NativeData implements ArrowData {
    private static final int ARRAY_OFFSET = Struct.SCHEMA.size;

    private final StructBlock structs = new StructBlock("ArrowData", Struct.SCHEMA.size + Struct.ARRAY.size);

    private @Nullable Columns columns;

    /** Creates released structs. */
    public NativeData() {}

    /** Exports buffers. The result takes a reference of its own to their owner. */
    public static NativeData export(Field field, ArraySpec spec, Owner buffers) {
        NativeData data = new NativeData();
        try {
            field.exportTo(data.schemaAddress());
            spec.exportTo(data.arrayAddress(), buffers);
            return data;
        } catch (Throwable e) {
            data.close();
            throw e;
        }
    }

    public static NativeData take(long schema, long array) {
        try {
            Struct.SCHEMA.requireLive(schema);
            Struct.ARRAY.requireLive(array);
            NativeData data = new NativeData();
            Struct.SCHEMA.move(schema, data.schemaAddress());
            Struct.ARRAY.move(array, data.arrayAddress());
            return data;
        } finally {
            release(schema, array);
        }
    }

    public static NativeData take(ArrowField field, long array) {
        NativeData data = null;
        try {
            Struct.ARRAY.requireLive(array);
            data = new NativeData();
            field.exportTo(data.schemaAddress());
            Struct.ARRAY.move(array, data.arrayAddress());
            return data;
        } catch (Throwable e) {
            Failures.closeAfter(e, data);
            Struct.ARRAY.release(array);
            throw e;
        }
    }

    /** Takes a user's argument over, and closes it on failure too. */
    public static ImportedArray takeOver(ArrowData data) {
        return takeOver(data, null);
    }

    /** Takes data over, without parsing its schema if that is the {@code likely} field. */
    public static ImportedArray takeOver(ArrowData data, @Nullable Field likely) {
        NativeData self = (NativeData) requireNonNull(data, "data");
        synchronized (self) {
            try (self) {
                ImportedArray array = new ImportedArray(self.readField(likely));
                Struct.ARRAY.move(self.arrayAddress(), array.address());
                return array;
            }
        }
    }

    @Override
    public synchronized long schemaAddress() {
        return structs.address();
    }

    @Override
    public synchronized long arrayAddress() {
        return structs.address() + ARRAY_OFFSET;
    }

    @Override
    public synchronized MemorySegment schemaStruct() {
        return structs.lend(schemaAddress(), Struct.SCHEMA);
    }

    @Override
    public synchronized MemorySegment arrayStruct() {
        return structs.lend(arrayAddress(), Struct.ARRAY);
    }

    @Override
    public synchronized void moveTo(long schema, long array) {
        Struct.SCHEMA.require(schema);
        Struct.ARRAY.require(array);
        Struct.ARRAY.requireLive(arrayAddress());
        Struct.SCHEMA.move(Struct.SCHEMA.requireLive(schemaAddress()), schema);
        Struct.ARRAY.move(arrayAddress(), array);
    }

    @Override
    public synchronized Field field() {
        return SchemaImport.read(schemaAddress()).validated();
    }

    @Override
    public synchronized long length() {
        return open().length();
    }

    @Override
    public synchronized long nullCount() {
        return open().nullCount();
    }

    @Override
    public synchronized ArrowData slice(long offset, long length) {
        ArrayNode whole = open();
        if (FlatShape.rank(whole.field()) > 1) {
            throw new ArrowException(
                    Code.SHAPE,
                    "A flat array of rank " + FlatShape.rank(whole.field())
                            + " cannot be sliced, since it is column-major. Export it as a tensor to slice its rows");
        }
        try (BufferSet buffers = new BufferSet()) {
            return share(whole.field(), Reexport.of(whole.slice(offset, length)), buffers);
        }
    }

    @Override
    public synchronized ArrowData child(String name) {
        return child(columns("a column '" + name + "'").names.require(name));
    }

    @Override
    public synchronized ArrowData child(int index) {
        ArrayNode parent = columns("a column " + index).parent;
        Field field = parent.field().fields().get(index);
        try (BufferSet buffers = new BufferSet()) {
            ArraySpec spec = Reexport.ofChild(parent, index, buffers);
            return share(field.withNullable(field.nullable() || parent.nullCount() > 0), spec, buffers);
        }
    }

    @Override
    public synchronized ArrowData select(String... names) {
        Columns all = columns("columns");
        int[] indices = Stream.of(names).mapToInt(all.names::require).toArray();
        Field field = all.parent.field();
        List<Field> chosen = IntStream.of(indices).mapToObj(field.fields()::get).toList();
        try (BufferSet buffers = new BufferSet()) {
            return share(field.withChildren(chosen), Reexport.of(all.parent, indices), buffers);
        }
    }

    @Override
    public synchronized void validate() {
        Validator.validate(open(), Validator.Level.ROWS);
    }

    @Override
    public synchronized void close() {
        columns = null;
        if (structs.isOpen()) {
            // If the JVM cannot make the call, the structs stay for the next close.
            release(schemaAddress(), arrayAddress());
            structs.free();
        }
    }

    @Override
    public synchronized String toString() {
        try {
            return Preview.of(open());
        } catch (ArrowException e) {
            return "ArrowData[" + e.getMessage() + "]";
        }
    }

    private static void release(long schema, long array) {
        try {
            Struct.ARRAY.release(array);
        } finally {
            Struct.SCHEMA.release(schema);
        }
    }

    private Field readField(@Nullable Field likely) {
        Struct.ARRAY.requireLive(arrayAddress());
        return SchemaImport.read(schemaAddress(), likely);
    }

    private ArrayNode open() {
        return ArrayNode.open(new ArrayStruct(Memory.ALL, arrayAddress()), readField(null), 0);
    }

    private Columns columns(String wanted) {
        if (columns == null || !columns.describe(schemaAddress(), arrayAddress())) {
            columns = indexColumns(wanted);
        }
        return columns;
    }

    private Columns indexColumns(String wanted) {
        ArrayNode parent = open();
        if (parent.type().layout() != Layout.STRUCT) {
            throw parent.error(
                    Code.TYPE,
                    Failures.NO_ROW,
                    "found " + FieldText.brief(parent.field()) + ", but only a struct has " + wanted);
        }
        adoptForeignArray();
        try (NativeData holder = new NativeData()) {
            parent.field().exportTo(holder.schemaAddress());
            Struct.SCHEMA.release(schemaAddress());
            Struct.SCHEMA.move(holder.schemaAddress(), schemaAddress());
        }
        return new Columns(schemaAddress(), arrayAddress(), parent.field());
    }

    /** Exports a description of this array's buffers, which then live as long as the result too. */
    private NativeData share(Field field, ArraySpec spec, BufferSet buffers) {
        adoptForeignArray();
        buffers.borrow(
                requireNonNull(((ExportedTree) requireNonNull(Struct.ARRAY.exportAt(arrayAddress()))).buffers()));
        return export(field, spec, buffers);
    }

    /** Puts a counted export of our own in the place of a foreign array. Every step that can fail comes first. */
    private void adoptForeignArray() {
        if (Struct.ARRAY.exportAt(arrayAddress()) instanceof ExportedTree) {
            return;
        }
        ArrayNode node = open();
        try (BufferSet buffers = new BufferSet();
                ImportedArray foreign = new ImportedArray(node.field())) {
            buffers.borrow(foreign);
            try (ImportedArray ours = ImportedArray.of(node.field(), Reexport.of(node), buffers)) {
                Struct.ARRAY.move(arrayAddress(), foreign.address());
                Struct.ARRAY.move(ours.address(), arrayAddress());
            }
        }
    }
}
