package dev.arrowsmith.spi;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowIgnore;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sees that the columns of a class that is not final hold all of an instance, which may be of a subclass or a proxy.
 * Each class that it meets is examined once.
 */
public final class Instances {
    /** The subclasses whose instances are stored as the declared class. */
    public enum Subclasses {
        ALL,
        WITHOUT_FIELDS,
        /** The class is one of several cases, so which one an instance has is part of its value. */
        NONE
    }

    private final Class<?> declared;
    private final Subclasses subclasses;
    private final List<String> directFields;

    /** The class whose instances need no second look, if there is one. */
    private final @Nullable Class<?> plain;

    /** Its values are of the JDK's classes, so that a subclass does not keep this library's class loader alive. */
    private final ClassValue<Optional<String>> problems = new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> actual) {
            return switch (subclasses) {
                case ALL -> hiddenByProxy(actual);
                case WITHOUT_FIELDS -> hiddenByProxy(actual).or(() -> addedBySubclass(actual));
                case NONE -> actual == declared ? Optional.empty() : Optional.of(notListed(actual));
            };
        }
    };

    /** Takes a class, and the names of its fields that generated code reads with no getter. */
    public Instances(Class<?> declared, Subclasses subclasses, String... directFields) {
        this.declared = declared;
        this.subclasses = subclasses;
        this.directFields = List.of(directFields);
        this.plain = directFields.length > 0 && LazyEntities.isEnhanced(declared) ? null : declared;
    }

    /** Returns the instance to read the columns from, or throws a {@link Refusal} if they would lose a part of it. */
    public <T> T resolve(T value) {
        return value.getClass() == plain ? value : examine(value);
    }

    /** Returns the entity behind a proxy, whose class alone tells its case, and any other value as it is. */
    public static <T> T unproxied(T value) {
        return LazyEntities.unwrap(value);
    }

    /** Returns the refusal of an instance that is of none of the cases. */
    public static Refusal unlisted(Object value) {
        return new Refusal(Code.VALUE, notListed(value.getClass()));
    }

    private static String notListed(Class<?> actual) {
        return "found the subclass " + actual.getName() + ", which is not one of the cases. List it in @ArrowSubtypes";
    }

    /**
     * Returns the instance that has a value after a setter, which is declared to return a supertype, has returned it or
     * a changed copy.
     */
    @SuppressWarnings({"unchecked", "exports"}) // It is an instance of the receiver's own class.
    public static <T> T afterSetter(T receiver, String setter, @Nullable Object returned) {
        if (receiver.getClass().isInstance(returned)) {
            return (T) returned;
        }
        String type = receiver.getClass().getName();
        throw new Refusal(Code.VALUE, setter + " returned no " + type + ". Let it return void, this or a changed copy");
    }

    private <T> T examine(T value) {
        T instance = LazyEntities.unwrap(value);
        Optional<String> problem = problems.get(instance.getClass()).or(() -> unloadedField(instance));
        if (problem.isPresent()) {
            throw new Refusal(Code.VALUE, problem.get());
        }
        return instance;
    }

    /** Such a proxy forwards its getters, and leaves its own fields empty. */
    private Optional<String> hiddenByProxy(Class<?> actual) {
        String name = actual.getName();
        boolean isProxy = actual != declared && (actual.isSynthetic() || name.matches(".*\\$(ByteBuddy)?\\$.*"));
        if (!isProxy || directFields.isEmpty()) {
            return Optional.empty();
        }
        String field = directFields.getFirst();
        return Optional.of(
                "found the proxy " + name + ", which does not hold the field '" + field + "'. " + addGetter());
    }

    private Optional<String> unloadedField(Object instance) {
        for (String field : directFields) {
            if (!LazyEntities.isLoaded(instance, field)) {
                return Optional.of("Hibernate has not loaded the field '" + field + "'. " + addGetter());
            }
        }
        return Optional.empty();
    }

    private String addGetter() {
        return "Give " + declared.getSimpleName() + " a getter for it";
    }

    /** A database stores an entity's class, so that is a part of its value though it adds no field. */
    private Optional<String> addedBySubclass(Class<?> actual) {
        String name = declared.getSimpleName();
        Optional<String> entity = Optional.empty();
        for (Class<?> level = actual; level != declared; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (isState(field)) {
                    return Optional.of("found the subclass " + actual.getName() + ", whose field '" + field.getName()
                            + "' has no column. To keep it, " + listOrDrop(name));
                }
            }
            if (entity.isEmpty() && Stream.of(level.getDeclaredAnnotations()).anyMatch(Instances::marksEntity)) {
                entity = Optional.of("found the entity " + level.getName() + ", which would come back as " + name
                        + ". To keep its class, " + listOrDrop(name));
            }
        }
        return entity;
    }

    private static String listOrDrop(String name) {
        return "list the subclasses of " + name + " in @ArrowSubtypes. To drop it, give " + name
                + " @ArrowRecord(ignoreSubclassFields = true)";
    }

    private static boolean marksEntity(Annotation annotation) {
        return annotation.annotationType().getName().endsWith(".persistence.Entity");
    }

    private static boolean isState(Field field) {
        return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                && !field.isSynthetic()
                && !field.isAnnotationPresent(ArrowIgnore.class);
    }
}
