package dev.arrowsmith.adbc.internal.batch;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.internal.schema.Field;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a column on its way to or from a driver.
 *
 * @param field the column as it is passed on
 * @param conversion gives each present value as that field stores it, or is null if the buffers stay as they are. It refuses a value with an {@code ArithmeticException}
 */
public record ColumnRule(
        Field field, @Nullable ColumnCheck check, @Nullable Function<Object, Object> conversion) {
    public static ColumnRule keep(Field column) {
        return new ColumnRule(column, null, null);
    }

    /** Builds a new column: {@code U} from strings, {@code z} from bytes, or numbers from numbers. */
    public static ColumnRule convert(Field column, String format, Function<Object, Object> conversion) {
        return new ColumnRule(Field.of(format).named(column.name()).withNullable(true), null, conversion);
    }

    /** Gives a sparse union's cases the type ids 0, 1 and so on. */
    public static ColumnRule numberCases(Field union) {
        String ids = IntStream.range(0, union.fields().size())
                .mapToObj(Integer::toString)
                .collect(joining(","));
        return keep(new Field(union.name(), "+us:" + ids, union.flags(), union.rawMetadata(), union.fields(), null));
    }

    public ColumnRule checking(@Nullable ColumnCheck newCheck) {
        return new ColumnRule(field, newCheck, conversion);
    }
}
