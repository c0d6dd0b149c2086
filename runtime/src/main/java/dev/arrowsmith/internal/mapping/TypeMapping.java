package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * A conversion and its nullability.
 *
 * @param marked whether the Java type itself admits {@code null}
 * @param <T> the Java type
 */
public record TypeMapping<T>(Conversion<T> conversion, boolean marked) implements Mapping<T> {
    @Override
    public TypeMapping<T> nullable() {
        return new TypeMapping<>(conversion, true);
    }

    public boolean admitsNull() {
        return marked || conversion.storesNulls();
    }

    public @Nullable T absent() {
        return conversion.absent();
    }

    public Field field(String name) {
        return conversion.field().named(name).withNullable(admitsNull());
    }

    public Decoder<T> reader(Source source) {
        return conversion.reader(source, marked);
    }
}
