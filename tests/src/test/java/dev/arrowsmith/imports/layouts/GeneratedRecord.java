package dev.arrowsmith.imports.layouts;

import dev.arrowsmith.ArrowCodec;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/**
 * A record from {@code toRecordSource}, compiled.
 *
 * @param type the record
 * @param generated the class that the processor made for it
 */
record GeneratedRecord(Class<?> type, Class<?> generated) {
    @SuppressWarnings("unchecked") // The tests pass it only the rows that it made.
    ArrowCodec<Object> codec() {
        try {
            return (ArrowCodec<Object>) generated.getField("CODEC").get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** Calls the public method with that name and number of parameters: a static one if the target is a class. */
    static Object call(Object target, String name, Object... arguments) {
        Method method = Stream.of((target instanceof Class<?> type ? type : target.getClass()).getMethods())
                .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow();
        try {
            method.setAccessible(true);
            return method.invoke(target, arguments);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.toString(), e);
        } catch (InvocationTargetException e) {
            throw new AssertionError(e.getCause().toString(), e.getCause());
        }
    }
}
