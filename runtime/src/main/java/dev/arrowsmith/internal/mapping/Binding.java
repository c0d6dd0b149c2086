package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Input;
import dev.arrowsmith.spi.RecordAccess;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A record's columns, each bound once to the producer's column that it reads. */
public final class Binding {
    /** Stands for the index of a child where a column reads the array itself. */
    private static final int SELF = -2;

    private final List<ColumnSpec<?>> columns;
    private final int[] children;
    private final @Nullable Source[] sources;
    private final @Nullable Decoder<?>[] decoders;
    private final @Nullable PrimitiveReader[] primitives;

    private Binding(List<ColumnSpec<?>> columns, int[] children, Source parent) {
        this.columns = columns;
        this.children = children;
        this.sources = new Source[children.length];
        this.decoders = new Decoder<?>[children.length];
        this.primitives = new PrimitiveReader[children.length];
        for (int i = 0; i < children.length; i++) {
            if (children[i] != Names.MISSING) {
                Source source = children[i] == SELF ? parent : parent.child(children[i]);
                TypeMapping<?> mapping = columns.get(i).mapping();
                sources[i] = source;
                source.declare(columns.get(i).field());
                decoders[i] = mapping.reader(source);
                if (mapping.conversion() instanceof PrimitiveConversion<?> conversion) {
                    primitives[i] = conversion.primitiveReader(source);
                }
            } else {
                decoders[i] = constant(columns.get(i).ifMissing());
            }
        }
    }

    private static @Nullable Decoder<?> constant(@Nullable Supplier<?> value) {
        return value == null
                ? null
                : (Decoder<Object>) (node, cells) -> Collections.nCopies(cells.count(), value.get());
    }

    /** Binds columns to a struct's children. */
    public static Binding byName(List<ColumnSpec<?>> columns, Source struct) {
        return new Binding(columns, ColumnSpec.require(columns, struct), struct);
    }

    /** Binds a single column to the source itself. */
    static Binding whole(List<ColumnSpec<?>> column, Source source) {
        return new Binding(column, new int[] {SELF}, source);
    }

    /** Returns a decoder of records, for plain, present cells. */
    public <T> Decoder<T> decoder(RecordAccess<T> access) {
        return new Records<>(this, access);
    }

    record Records<T>(Binding binding, RecordAccess<T> access) implements Decoder<T> {
        @Override
        public List<T> decode(ArrayNode node, Cells cells) {
            return access.decode(new RowBlock(binding, node, cells));
        }
    }

    /** Returns what a column reads, or null if it is missing. */
    public @Nullable Source source(int column) {
        return sources[column];
    }

    /** Returns the array of a column. For a missing one that is the parent, which is not read. */
    public ArrayNode node(int column, ArrayNode parent) {
        return children[column] < 0 ? parent : parent.child(children[column]);
    }

    @SuppressWarnings({"unchecked", "NullAway"
    }) // The column's own mapping made its decoder, and may be missing only if nullable.
    public <T> List<T> values(int column, ArrayNode parent, Cells cells) {
        Decoder<?> decoder = decoders[column];
        return (List<T>)
                (decoder == null
                        ? new ArrayList<>(Collections.nCopies(
                                cells.count(), columns.get(column).mapping().absent()))
                        : decoder.decode(node(column, parent), cells));
    }

    Input input(int column, ArrayNode parent, Cells cells) {
        Decoder<?> decoder = decoders[column];
        return decoder == null
                ? InputBlock.ofNulls(parent, cells)
                : new InputBlock(decoder, node(column, parent), cells);
    }

    Object array(int column, Primitive primitive, ArrayNode parent, Cells cells) {
        PrimitiveReader reader = primitives[column];
        return reader == null
                ? primitive.unboxed(values(column, parent, cells))
                : reader.array(node(column, parent), cells);
    }
}
