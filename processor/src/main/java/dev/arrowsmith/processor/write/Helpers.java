package dev.arrowsmith.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import java.util.Collections;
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
    private final Map<ClassName, EncoderWriter> encoders = new HashMap<>();
    private final Map<Mapping.Sealed, ClassName> cases = new HashMap<>();

    /** In the order in which they were named, so that a record comes before its parts. */
    private final Map<ClassName, Optional<TypeSpec>> classes = new LinkedHashMap<>();

    /**
     * The classes that read and write a record or an adapted type.
     *
     * @param name the {@code RecordAccess}, which holds the constants
     * @param encoder the {@code Encoder}, which exports one value
     * @param decoder the class that imports one value
     * @param slots what they call each column
     * @param takesSinks whether the encoder has anything to write or to refuse
     */
    record Access(ClassName name, ClassName encoder, ClassName decoder, List<Slot> slots, boolean takesSinks) {}

    Helpers(Codec codec) {
        this.codec = codec;
        this.classNames = new HashSet<>(codec.surroundings().typeNames());
        classNames.add(codec.name().simpleName());
        this.shape = new JavaShape(
                codec.name().nestedClass(unique("Shapes", classNames)),
                codec.surroundings().typeNames());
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

    /** Returns the classes of a {@link Struct} or a {@link Mapping.Adapted}. */
    Access access(Mapping mapping) {
        if (mapping instanceof Mapping.Adapted adapted) {
            return access(
                    adapted, JavaShape.namesake(adapted), List.of(adapted.stored()), AccessWriter.of(adapted, shape));
        }
        Struct record = (Struct) mapping;
        return access(record, Syntax.rawType(record.type()), record.columns(), AccessWriter.of(record, shape));
    }

    private Access access(Mapping mapping, ClassName namesake, List<Column> columns, AccessWriter writer) {
        Access access = accesses.get(mapping);
        if (access == null) {
            String stem = namesake.simpleName();
            access = new Access(
                    name(stem + "Access"),
                    name(stem + "Encoder"),
                    name(stem + "Decoder"),
                    slots(columns),
                    !columns.isEmpty() || writer.mayRefuse());
            accesses.put(mapping, access);
            add(access.name(), writer.access(access, this));
            EncoderWriter encoder = new EncoderWriter(this, access);
            encoders.put(access.encoder(), encoder);
            add(access.encoder(), encoder.write(writer));
            add(access.decoder(), new DecoderWriter(this, access).write(writer));
        }
        return access;
    }

    /** Returns the member of an encoder to call with a row and one column's value. */
    String setter(Access access, Slot slot) {
        return requireNonNull(encoders.get(access.encoder())).setterOf(slot);
    }

    /** Returns some names, and those of the user's types, which a field of the same name would obscure. */
    Set<String> reservedNames(String... names) {
        Set<String> reserved = new HashSet<>(codec.surroundings().typeNames());
        Collections.addAll(reserved, names);
        return reserved;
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
        Set<String> taken = reservedNames();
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
