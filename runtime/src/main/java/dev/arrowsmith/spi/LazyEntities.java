package dev.arrowsmith.spi;

import static java.lang.invoke.MethodType.methodType;

import dev.arrowsmith.internal.error.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;

/**
 * Asks Hibernate, which is known only by name, about an entity that it loads lazily. Its proxy has none of the entity's
 * fields, and may stand for an instance of a subclass.
 */
final class LazyEntities {
    private static final String ENHANCED = "org.hibernate.engine.spi.PersistentAttributeInterceptable";

    private static final HibernateMethod UNPROXY =
            new HibernateMethod("org.hibernate.proxy.HibernateProxy", "unproxy", Object.class);
    private static final HibernateMethod IS_LOADED =
            new HibernateMethod(ENHANCED, "isPropertyInitialized", boolean.class, String.class);

    private LazyEntities() {}

    /** Returns the entity behind a proxy, which loads it, and any other value as it is. */
    @SuppressWarnings("unchecked") // A proxy extends the class of its entity, or a superclass of that.
    static <T> T unwrap(T value) {
        Optional<MethodHandle> unproxy = UNPROXY.get(value.getClass());
        try {
            return unproxy.isEmpty() ? value : (T) unproxy.get().invokeExact((Object) value);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** Returns whether Hibernate has rewritten a class, so that its own methods load its fields. */
    static boolean isEnhanced(Class<?> type) {
        return IS_LOADED.get(type).isPresent();
    }

    static boolean isLoaded(Object value, String field) {
        Optional<MethodHandle> isLoaded = IS_LOADED.get(value.getClass());
        try {
            return isLoaded.isEmpty() || (boolean) isLoaded.get().invokeExact(value, field);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** A static method of the class {@code Hibernate} that takes an entity, for the classes that have an interface. */
    private static final class HibernateMethod extends ClassValue<Optional<MethodHandle>> {
        private final String marker;
        private final String name;
        private final MethodType signature;

        HibernateMethod(String marker, String name, Class<?> result, Class<?>... afterEntity) {
            this.marker = marker;
            this.name = name;
            this.signature = methodType(result, Object.class, afterEntity);
        }

        @Override
        protected Optional<MethodHandle> computeValue(Class<?> type) {
            for (Class<?> level = type; level != null; level = level.getSuperclass()) {
                for (Class<?> implemented : level.getInterfaces()) {
                    if (implemented.getName().equals(marker)) {
                        return Optional.of(find(implemented.getClassLoader()));
                    }
                }
            }
            return Optional.empty();
        }

        private MethodHandle find(ClassLoader loader) {
            try {
                Class<?> hibernate = Class.forName("org.hibernate.Hibernate", false, loader);
                return MethodHandles.publicLookup().findStatic(hibernate, name, signature);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("This version of Hibernate lacks Hibernate." + name, e);
            }
        }
    }
}
