package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Composite;
import dev.arrowsmith.processor.model.Struct;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The classes inside one generated class. Equal types share theirs. */
final class NestedClasses {
    private final Codec codec;
    private final Set<String> classNames;
    private final JavaShape shape;
    private final SchemaWriter schemas;
    private final Decoders decoders;
    private final Map<Composite, EncoderWriter> encoderOf = new HashMap<>();
    private final Map<Struct, ClassName> decoderOf = new HashMap<>();

    /** In the order in which they were named, so that a record comes before its parts. */
    private final Map<ClassName, Optional<TypeSpec>> classes = new LinkedHashMap<>();

    NestedClasses(Codec codec) {
        this.codec = codec;
        this.classNames = reservedNames(codec.name().simpleName());
        this.schemas = new SchemaWriter(unusedName("Schema"));
        this.decoders = new Decoders(unusedName("Decoders"), this);
        this.shape = new JavaShape(unusedName("Shapes"), codec.surroundings().typeNames());
    }

    JavaShape shape() {
        return shape;
    }

    Decoders decoders() {
        return decoders;
    }

    /** Returns the arguments of the runtime's codec: what makes the schema, the encoder and the decoder, or the name of a type that has none. */
    CodeBlock codecArguments() {
        Composite root = codec.record();
        return CodeBlock.of(
                "$L,$W$T::new,$W$L",
                schemas.reference(root, codec.isTable()),
                encoder(root).name(),
                codec.isExportOnly()
                        ? Syntax.literal(Syntax.simpleName(root.type()))
                        : decoders.function(new Value(root.type(), root), "row"));
    }

    /** Names a nested class so that it hides none of the user's. */
    ClassName name(String wanted) {
        ClassName name = unusedName(wanted);
        classes.put(name, Optional.empty());
        return name;
    }

    private ClassName unusedName(String wanted) {
        return codec.name().nestedClass(Syntax.unique(wanted, classNames));
    }

    void add(ClassName name, TypeSpec.Builder type) {
        classes.put(name, Optional.of(type.build()));
    }

    List<TypeSpec> classes() {
        return Stream.of(
                        Stream.of(schemas.write()),
                        classes.values().stream().map(Optional::orElseThrow),
                        decoders.write().stream(),
                        shape.methods().stream())
                .flatMap(Function.identity())
                .toList();
    }

    EncoderWriter encoder(Composite struct) {
        EncoderWriter encoder = encoderOf.get(struct);
        if (encoder == null) {
            encoder = new EncoderWriter(name(Syntax.simpleName(struct.type()) + "Encoder"), struct, this);
            encoderOf.put(struct, encoder);
            add(encoder.name(), encoder.write(roleOf(struct)));
        }
        return encoder;
    }

    ClassName decoder(Struct struct) {
        ClassName name = decoderOf.get(struct);
        if (name == null) {
            name = name(Syntax.simpleName(struct.type()) + "Decoder");
            decoderOf.put(struct, name);
            add(name, new DecoderWriter(struct, this).write(name, roleOf(struct)));
        }
        return name;
    }

    private Role roleOf(Composite struct) {
        return !struct.equals(codec.record()) ? Role.PART : codec.isTable() ? Role.TABLE : Role.ROW;
    }

    /** Returns some names, and those of the user's types, which a variable of the same name would obscure. */
    Set<String> reservedNames(String... names) {
        Set<String> reserved = new HashSet<>(codec.surroundings().typeNames());
        Collections.addAll(reserved, names);
        return reserved;
    }

    /** What a struct is to the generated class. */
    enum Role {
        ROW,
        TABLE,
        PART
    }
}
