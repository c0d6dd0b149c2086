package dev.arrowsmith.spi;

import dev.arrowsmith.ArrowException.Code;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Restores a collection or map that its owner lets nobody replace, by changing its contents. A getter may give a copy or
 * a view that cannot change, so generated code asks it a second time for what was kept. It may also give one
 * container to all instances, so an instance is compared with a twin before the first change to each field.
 */
@SuppressWarnings("exports") // The nullness annotations are optional.
public final class OwnedContainers {
    private static final String ADVICE = ". Give it a setter, or a constructor that takes it";

    /** For each field that was compared, whether that was with something to put in it or to take out. */
    private static final ClassValue<Map<String, Boolean>> COMPARED = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private OwnedContainers() {}

    /** Returns whether a twin must show that a field's container is this instance's own, before it gets these values. */
    public static boolean mayShare(Object owner, String field, @Nullable Object values) {
        Boolean settled = COMPARED.get(owner.getClass()).get(field);
        return settled == null || (!settled && sizeOf(values) > 0);
    }

    /** Throws a {@link Refusal} if a field has the same collection in two instances, or a wrapper around the same. */
    public static synchronized <E> void requireOwn(
            Object owner,
            String field,
            @Nullable Collection<?> owned,
            @Nullable Collection<E> ofTwin,
            @Nullable Collection<? extends E> values) {
        List<E> before = ofTwin == null ? List.of() : new ArrayList<>(ofTwin);
        Runnable change = () -> fill(ofTwin, before.isEmpty() ? values : List.of());
        requireApart(field, owned, ofTwin, change, () -> fill(ofTwin, before));
        noteCompared(owner, field, sizeOf(owned) > 0 || sizeOf(values) > 0);
    }

    /** Throws a {@link Refusal} if a field has the same map in two instances, or a wrapper around the same. */
    public static synchronized <K, V> void requireOwn(
            Object owner,
            String field,
            @Nullable Map<?, ?> owned,
            @Nullable Map<K, V> ofTwin,
            @Nullable Map<? extends K, ? extends V> values) {
        Map<K, V> before = ofTwin == null ? Map.of() : new LinkedHashMap<>(ofTwin);
        Runnable change = () -> fill(ofTwin, before.isEmpty() ? values : Map.of());
        requireApart(field, owned, ofTwin, change, () -> fill(ofTwin, before));
        noteCompared(owner, field, sizeOf(owned) > 0 || sizeOf(values) > 0);
    }

    /** Changes the twin's container for a moment, and looks whether the owner's changes with it. */
    @SuppressWarnings("ReferenceEquality") // Equal ones are fine.
    private static void requireApart(
            String field, @Nullable Object owned, @Nullable Object ofTwin, Runnable change, Runnable undo) {
        int size = sizeOf(owned);
        boolean shared = owned != null && owned == ofTwin;
        if (!shared) {
            try {
                change.run();
                shared = sizeOf(owned) != size;
            } finally {
                undo.run();
            }
        }
        if (shared) {
            throw new Refusal(Code.VALUE, field + " is shared by all instances, so it cannot be filled" + ADVICE);
        }
    }

    private static void noteCompared(Object owner, String field, boolean withContents) {
        COMPARED.get(owner.getClass()).merge(field, withContents, Boolean::logicalOr);
    }

    private static int sizeOf(@Nullable Object container) {
        return container instanceof Map<?, ?> map
                ? map.size()
                : container instanceof Collection<?> all ? all.size() : 0;
    }

    /** Replaces the elements of a collection, if it allows that. */
    public static <E> void fill(@Nullable Collection<E> owned, @Nullable Collection<? extends E> values) {
        if (owned != null && values != null) {
            tryTo(() -> {
                owned.clear();
                owned.addAll(values);
            });
        }
    }

    /** Replaces the entries of a map, if it allows that. */
    public static <K, V> void fill(@Nullable Map<K, V> owned, @Nullable Map<? extends K, ? extends V> values) {
        if (owned != null && values != null) {
            tryTo(() -> {
                owned.clear();
                owned.putAll(values);
            });
        }
    }

    /** Throws a {@link Refusal} unless a field has exactly these elements, and in this order if it is no set. */
    public static void requireKept(String field, @Nullable Collection<?> kept, @Nullable Collection<?> values) {
        if (kept == null || values == null) {
            require(kept == null && values == null, field, values);
        } else if (kept instanceof Set<?>) {
            require(kept.size() == values.size() && kept.containsAll(values), field, values);
        } else {
            require(Arrays.equals(kept.toArray(), values.toArray()), field, values);
        }
    }

    /** Throws a {@link Refusal} unless a field has exactly these entries. */
    public static void requireKept(String field, @Nullable Map<?, ?> kept, @Nullable Map<?, ?> values) {
        require(Objects.equals(values, kept), field, values);
    }

    private static void tryTo(Runnable change) {
        try {
            change.run();
        } catch (UnsupportedOperationException unmodifiable) {
            // It may hold these values already, which requireKept finds out.
        }
    }

    private static void require(boolean kept, String field, @Nullable Object values) {
        if (!kept) {
            throw new Refusal(
                    values == null ? Code.NULL : Code.VALUE,
                    (values == null
                                    ? "found null, which " + field + " cannot be"
                                    : field + " did not keep what it was given")
                            + ADVICE);
        }
    }
}
