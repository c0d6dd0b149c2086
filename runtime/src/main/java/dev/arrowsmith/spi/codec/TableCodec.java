package dev.arrowsmith.spi.codec;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.column.RootBuilder;
import dev.arrowsmith.column.RootReader;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Members;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Lazy;
import dev.arrowsmith.internal.text.NativeStringColumn;
import dev.arrowsmith.internal.view.MissingColumn;
import dev.arrowsmith.internal.view.ViewRows;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Decoder;
import dev.arrowsmith.spi.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Backs the generated class of an {@code @ArrowTable}. To its encoder and decoder a table is one row, whose members are
 * lists. A {@link StringColumn} is Arrow already, and passes them by.
 *
 * @param <T> the table
 */
public final class TableCodec<T> {
    private final Lazy<Column> schema;
    private final Function<ColumnBuilder, Encoder<T>> encoders;
    private final BiFunction<ColumnReader, List<StringColumn>, Decoder<T>> decoders;

    /** Takes the schema, and what makes an encoder and a decoder for it. The decoder also gets the string columns. */
    public TableCodec(
            Supplier<Column> schema,
            Function<ColumnBuilder, Encoder<T>> encoders,
            BiFunction<ColumnReader, List<StringColumn>, Decoder<T>> decoders) {
        this.schema = new Lazy<>(schema);
        this.encoders = encoders;
        this.decoders = decoders;
    }

    /** Returns the schema that exports have. */
    public ArrowField field() {
        return schema.get().field();
    }

    /** Exports a table, whose string columns are also given in order. */
    @SuppressWarnings("exports")
    public ArrowData export(T table, @Nullable StringColumn... strings) {
        List<Column> columns = schema.get().children();
        try (RootBuilder root = new RootBuilder(schema.get(), null)) {
            root.nextBlock(1);
            encoders.apply(root.column()).set(0, requireNonNull(table, "table"));
            return root.finish((row, buffers) -> {
                ArraySpec[] arrays = row.children();
                for (int k = 0, next = 0; k < arrays.length; k++) {
                    if (columns.get(k).role() == Column.Role.STRING_COLUMN) {
                        arrays[k] = borrow(strings[next++], columns.get(k), buffers);
                    }
                    if (arrays[k].length() != arrays[0].length()) {
                        throw Failures.unequalColumns(
                                columns.get(k).name(),
                                arrays[k].length(),
                                columns.getFirst().name(),
                                arrays[0].length());
                    }
                }
                long length = arrays.length == 0 ? 0 : arrays[0].length();
                return NativeData.export(
                        schema.get().field(), ArraySpec.of(length, 0, 0).withChildren(arrays), buffers);
            });
        }
    }

    private static ArraySpec borrow(@Nullable StringColumn strings, Column column, BufferSet buffers) {
        if (strings == null) {
            throw Failures.at(Code.NULL, column.name(), Failures.NULL_COLUMN);
        }
        return ((NativeStringColumn) strings).lendTo(buffers);
    }

    /** Takes a batch over, and reads every column. Failure closes the string columns. */
    public T importTable(ArrowData data) {
        List<StringColumn> strings = new ArrayList<>();
        try (ImportedArray array = NativeData.takeOver(data)) {
            Match match = Match.of(array.field(), schema.get(), "");
            match.requireStruct("a table");
            RootReader root = RootReader.ofBatch(match);
            Decoder<T> decoder = decoders.apply(root.column(), strings);
            ArrayNode batch = ViewRows.ofBatch(array.open()).node();
            root.load(batch, 0, 1);
            for (Match column : Members.of(match)) {
                if (column.declared().role() == Column.Role.STRING_COLUMN) {
                    strings.add(read(column, batch));
                }
            }
            return decoder.get(0);
        } catch (Throwable e) {
            for (StringColumn column : strings) {
                Failures.closeAfter(e, column);
            }
            throw e;
        }
    }

    private static StringColumn read(Match column, ArrayNode batch) {
        for (long row = 0; !column.rivals().isEmpty() && row < batch.length(); row++) {
            column.requireNoRival(batch, row);
        }
        if (column.position() != Match.MISSING) {
            return NativeStringColumn.read(column, column.nodeIn(batch));
        }
        try (ImportedArray nulls = MissingColumn.nulls(column.path(), batch.length())) {
            return NativeStringColumn.read(column, nulls.open());
        }
    }
}
