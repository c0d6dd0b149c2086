package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.internal.schema.Field;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a column on its way to or from a driver.
 *
 * @param field the column as it is passed on
 * @param conversion gives each present value as that field stores it, or is null if the buffers stay as they are
 */
public record Rule(
        Field field, @Nullable Check check, @Nullable Function<Object, Object> conversion) {
    public static Rule keep(Field column) {
        return new Rule(column, null, null);
    }

    /** Builds a new column: {@code U} from strings, {@code z} from bytes, or {@code i} or {@code l} from numbers. */
    public static Rule convert(Field column, String format, Function<Object, Object> conversion) {
        return new Rule(Field.of(format).named(column.name()).withNullable(true), null, conversion);
    }

    public Rule checking(@Nullable Check newCheck) {
        return new Rule(field, newCheck, conversion);
    }
}
