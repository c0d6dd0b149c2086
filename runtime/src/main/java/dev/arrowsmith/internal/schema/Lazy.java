package dev.arrowsmith.internal.schema;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a schema at first use, which keeps the user's enums out of a generated class's initializer. Threads that race
 * each make one, since a lock could deadlock with the initializer of such an enum.
 *
 * @param <T> the schema
 */
public final class Lazy<T> {
    private final Supplier<T> maker;
    private volatile @Nullable T made;

    public Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    public T get() {
        T known = made;
        if (known == null) {
            made = known = maker.get();
        }
        return known;
    }
}
