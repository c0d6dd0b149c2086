package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The private classes inside one generated class. Equal mappings share theirs. */
final class Helpers {
    private final Codec codec;
    private final Set<String> classNames;
    private final JavaShape shape;
    private final Map<Mapping, Access> accesses = new HashMap<>();
    private final Map<Mapping.Sealed, ClassName> cases = new HashMap<>();

    /** In the order in which they were named, so that a record comes before its parts. */
    private final Map<ClassName, Optional<TypeSpec>> classes = new LinkedHashMap<>();

    /**
     * The pair of classes that reads and writes a record or an adapted type.
     *
     * @param name the {@code RecordAccess}, which holds the constants
     * @param encoder the {@code Encoder}, which holds the sinks
     * @param slots what the two call each column
     */
    record Access(ClassName name, ClassName encoder, List<Slot> slots) {}

    Helpers(Codec codec) {
        this.codec = codec;
        this.classNames = new HashSet<>(codec.surroundings().typeNames());
        classNames.add(codec.name().simpleName());
        this.shape = new JavaShape(codec.name().nestedClass(unique("Shapes", classNames)));
    }

    JavaShape shape() {
        return shape;
    }

    /** Names a nested class so that it hides none of the user's. */
    ClassName name(String wanted) {
        ClassName name = codec.name().nestedClass(unique(wanted, classNames));
        classes.put(name, Optional.empty());
        return name;
    }

    void add(ClassName name, TypeSpec.Builder type) {
        classes.put(name, Optional.of(type.build()));
    }

    List<TypeSpec> classes() {
        return Stream.concat(classes.values().stream().map(Optional::orElseThrow), shape.methods().stream())
                .toList();
    }

    Access access(Struct record) {
        return access(record, Syntax.rawType(record.type()), record.columns(), AccessWriter.of(record, shape));
    }

    Access access(Mapping.Adapted adapted) {
        return access(adapted, JavaShape.namesake(adapted), List.of(adapted.stored()), AccessWriter.of(adapted, shape));
    }

    private Access access(Mapping mapping, ClassName namesake, List<Column> columns, AccessWriter writer) {
        Access access = accesses.get(mapping);
        if (access == null) {
            String stem = namesake.simpleName();
            access = new Access(name(stem + "Access"), name(stem + "Encoder"), slots(columns));
            accesses.put(mapping, access);
            add(access.name(), writer.access(access, this));
            add(access.encoder(), writer.encoder(access));
        }
        return access;
    }

    ClassName cases(Mapping.Sealed sealed) {
        ClassName name = cases.get(sealed);
        if (name == null) {
            name = name(Syntax.rawType(sealed.type()).simpleName() + "Cases");
            cases.put(sealed, name);
            add(name, CasesWriter.write(sealed, name, this));
        }
        return name;
    }

    /** Names a constant for each column. A constant {@code OS} would obscure the type in {@code OS.values()}. */
    List<Slot> slots(List<Column> columns) {
        Set<String> taken = new HashSet<>(codec.surroundings().typeNames());
        return columns.stream()
                .map(column -> new Slot(
                        column,
                        unique(Identifiers.snakeCase(column.identifier()).toUpperCase(Locale.ROOT), taken)))
                .toList();
    }

    /** Returns {@code wanted}, numbered if it is taken, and takes it. */
    static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + number;
        }
        return name;
    }
}
