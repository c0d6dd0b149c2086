package dev.arrowsmith.spi;

import java.lang.reflect.Constructor;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** What a generated class checks once, as it is initialized: that the code around it is what it was compiled for. */
public final class Linkage {
    /** The version of this package. It rises with each release that changes what generated code calls. */
    public static final int VERSION = 3;

    private Linkage() {}

    /**
     * Throws a {@link LinkageError} if a class was generated for another version of this package. Classes of every
     * version call this method, so its signature must stay.
     */
    public static void requireVersion(Class<?> generated, int version) {
        if (version != VERSION) {
            throw new LinkageError(generated.getName() + " was generated for version " + version
                    + " of dev.arrowsmith.spi, but the runtime has version " + VERSION
                    + ". Compile it again, with the same version of arrowsmith-processor and arrowsmith-runtime");
        }
    }

    /**
     * Throws an {@link IncompatibleClassChangeError} if a constructor now takes these arguments in another order, which
     * the JVM does not notice among equal types. A class that keeps no parameter names passes.
     */
    public static void requireOrder(Class<?> generated, Class<?> type, String... arguments) {
        List<String> expected = List.of(arguments);
        List<List<String>> candidates = parameterNames(type, arguments.length);
        for (List<String> found : candidates) {
            if (!displaces(found, expected)) {
                return;
            }
        }
        if (!candidates.isEmpty()) {
            throw new IncompatibleClassChangeError(type.getName() + " takes " + candidates.getFirst() + ", but took "
                    + expected + " when " + generated.getName() + " was generated. Recompile that with a clean build");
        }
    }

    private static List<List<String>> parameterNames(Class<?> type, int count) {
        if (type.isRecord()) {
            List<String> names = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                names.add(component.getName());
            }
            return List.of(names);
        }
        List<List<String>> constructors = new ArrayList<>();
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == count) {
                List<String> names = new ArrayList<>();
                for (Parameter parameter : constructor.getParameters()) {
                    names.add(parameter.getName());
                }
                constructors.add(names);
            }
        }
        return List.copyOf(constructors);
    }

    /** A name that is gone proves nothing: an obfuscator renames them all. */
    private static boolean displaces(List<String> found, List<String> expected) {
        for (int i = 0; i < expected.size(); i++) {
            int position = found.indexOf(expected.get(i));
            if (position >= 0 && position != i) {
                return true;
            }
        }
        return false;
    }
}
