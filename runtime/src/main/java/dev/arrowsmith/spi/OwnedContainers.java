package dev.arrowsmith.spi;

import dev.arrowsmith.ArrowException.Code;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Restores a collection or map that its owner lets nobody replace, by changing its contents. A getter may give a copy or
 * a view that cannot change, so generated code asks it a second time for what was kept. It may also give one
 * container to all instances, so the first instance of a class is compared with a twin before anything is changed.
 */
@SuppressWarnings("exports") // The nullness annotations are optional.
public final class OwnedContainers {
    private static final String ADVICE = ". Give it a setter, or a constructor that takes it";

    private static final ClassValue<AtomicBoolean> COMPARED = new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
            return new AtomicBoolean();
        }
    };

    private OwnedContainers() {}

    /** Returns whether it is yet to be seen that the instances of this one's class have containers of their own. */
    public static boolean mayShare(Object owner) {
        return !COMPARED.get(owner.getClass()).get();
    }

    /** Throws a {@link Refusal} if a field has the same container in two instances, or a wrapper around the same. */
    @SuppressWarnings("ReferenceEquality") // Equal ones are fine.
    public static void requireOwn(String field, @Nullable Object owned, @Nullable Object ofTwin) {
        if (owned != null && (owned == ofTwin || changesWith(owned, ofTwin))) {
            throw new Refusal(Code.VALUE, field + " is shared by all instances, so it cannot be filled" + ADVICE);
        }
    }

    @SuppressWarnings("unchecked") // The probe is taken out again.
    private static boolean changesWith(Object owned, @Nullable Object ofTwin) {
        if (owned instanceof Map<?, ?> map && ofTwin instanceof Map<?, ?> twin) {
            return showsProbe(map.keySet(), twin.keySet(), key -> ((Map<@Nullable Object, Object>) twin).put(key, ""));
        }
        return owned instanceof Collection<?> elements
                && ofTwin instanceof Collection<?> twin
                && showsProbe(elements, twin, ((Collection<@Nullable Object>) twin)::add);
    }

    /** Adds an element to the twin's container for a moment. The lock keeps another import from taking it out early. */
    @SuppressWarnings("EmptyCatch")
    private static synchronized boolean showsProbe(
            Collection<?> owned, Collection<?> ofTwin, Consumer<@Nullable Object> addToTwin) {
        // Most containers take any object. One that checks its elements' class tends to take a null.
        for (Object probe : Arrays.asList("", null)) {
            try {
                if (!owned.contains(probe) && !ofTwin.contains(probe)) {
                    try {
                        addToTwin.accept(probe);
                        return owned.contains(probe);
                    } finally {
                        ofTwin.remove(probe);
                    }
                }
            } catch (RuntimeException refused) {
                // It may take the next one.
            }
        }
        return false;
    }

    /** Notes that each container of this instance has passed {@link #requireOwn}. */
    public static void sharesNone(Object owner) {
        COMPARED.get(owner.getClass()).set(true);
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
