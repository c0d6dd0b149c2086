package dev.arrowsmith;

import dev.arrowsmith.internal.record.RowCodec;
import dev.arrowsmith.internal.record.RowConversion;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.row.ValueRow;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable row of a schema that is known only at run time. It follows the same rules as a record does.
 *
 * <p>A value has the Java type that loses nothing of its column, behind any encoding: {@code Long} for int64 and uint32,
 * {@code BigInteger} for uint64, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code Instant} and so on, a
 * {@code List}, a {@code Map}, and a row for a struct. Two rows are equal if their names and values are, with the entries
 * of a map in the same order.
 */
@SuppressWarnings("exports")
public sealed interface ArrowRow permits ValueRow {
    /**
     * Returns a row with a value for each column, which it converts to the column's own type. A null, or a value of
     * that type that the column cannot hold, is left for an export to refuse.
     *
     * @throws ArrowException {@code SHAPE} if there are more or fewer, or as an export would if one does not convert
     */
    static ArrowRow of(ArrowField schema, @Nullable Object... values) {
        return RowConversion.row(RowHeader.requireStruct(schema), values);
    }

    /**
     * Returns the codec of a schema's rows. Its imports convert any producer's columns to that schema's types.
     *
     * @throws ArrowException {@code TYPE} if the schema is no struct
     */
    static ArrowCodec<ArrowRow> codec(ArrowField schema) {
        return new RowCodec(RowHeader.requireStruct(schema));
    }

    /** Takes a stream of any schema over, and reads its rows lazily. Close the result unless it is read to its end. */
    static Stream<ArrowRow> stream(ArrowStream stream) {
        return RowCodec.rowsOf(stream);
    }

    /** Returns the struct that describes its columns. */
    ArrowField field();

    /** Returns a column's value by its position. */
    @Nullable
    Object get(int index);

    /**
     * Returns a column's value by its name, which matches as on import.
     *
     * @throws ArrowException {@code TYPE} if no column or several match
     */
    @Nullable
    Object get(String name);

    /**
     * Returns a column's value as an import into a component of that type would read it.
     *
     * @throws ArrowException as that import would
     */
    default <T> @Nullable T get(String name, Class<T> type) {
        return RowConversion.get((ValueRow) this, name, type);
    }

    /**
     * Returns the values by name, in the order of the columns.
     *
     * @throws ArrowException {@code TYPE} if a name stands twice
     */
    Map<String, @Nullable Object> asMap();
}
