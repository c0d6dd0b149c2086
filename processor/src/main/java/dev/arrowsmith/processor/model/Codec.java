package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Set;

/**
 * One generated class.
 *
 * @param name its name
 * @param isPublic whether other packages can name the record, and so this class
 * @param isTable whether the record's components are whole columns
 * @param isExportOnly whether it has no import
 * @param record the annotated type
 * @param surroundings what the code around it demands of its source
 */
public record Codec(
        ClassName name,
        boolean isPublic,
        boolean isTable,
        boolean isExportOnly,
        Composite record,
        Surroundings surroundings) {
    /** The public classes inside the generated class of a record of rows. */
    public static final List<String> MEMBER_CLASSES = List.of("View", "Columns", "Writer");

    /** The runtime's class that holds the version of its {@code spi} package. */
    public static final String LINKAGE = "dev.arrowsmith.spi.Linkage";

    /** The version of that package which generated code needs. */
    public static final int SPI_VERSION = 3;

    /**
     * What generated source must allow for, to compile without a warning where it is put.
     *
     * @param typeNames the simple names of the top-level types that it mentions, which it must not hide
     * @param hidesJavaLang whether its package has a class named like one that it needs from {@code java.lang}
     * @param readsJavaCompiler whether its module can see {@code @Generated}
     * @param warnings the lint warnings that the user's own declarations would raise in it, sorted
     * @param foreignConstructions the constructors that it calls, and that may change without a new compile of it
     */
    public record Surroundings(
            Set<String> typeNames,
            boolean hidesJavaLang,
            boolean readsJavaCompiler,
            List<String> warnings,
            List<Construction> foreignConstructions) {}

    /** A call of a constructor, with the names of its arguments in their order. */
    public record Construction(ClassName type, List<String> arguments) {}
}
