package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields and private methods of an encoder or decoder, and the constructor that binds those fields. */
final class ClassBody implements Scope {
    /** HotSpot compiles no method of 8,000 bytes, and an assignment here takes fewer than 40. */
    private static final int ASSIGNMENTS_PER_METHOD = 200;

    private record Field(TypeName type, String name, CodeBlock initializer) {}

    private final Set<String> names;
    private final List<Field> fields = new ArrayList<>();
    private final List<MethodSpec> methods = new ArrayList<>();

    /** Starts with the names that a field or method must not have. */
    ClassBody(Set<String> taken) {
        this.names = new HashSet<>(taken);
    }

    String name(String wanted) {
        return Syntax.unique(wanted, names);
    }

    @Override
    public String bind(TypeName type, String wanted, CodeBlock initializer) {
        String name = name(wanted);
        fields.add(new Field(type, name, initializer));
        return name;
    }

    void add(MethodSpec.Builder method) {
        methods.add(method.build());
    }

    /** Adds the fields and the constructor, then the given methods, and then the private ones. */
    TypeSpec.Builder addTo(TypeSpec.Builder type, List<ParameterSpec> parameters, List<MethodSpec> entries) {
        boolean split = fields.size() > ASSIGNMENTS_PER_METHOD;
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameters(parameters);
        for (int from = 0; from < fields.size(); from += ASSIGNMENTS_PER_METHOD) {
            CodeBlock.Builder assignments = CodeBlock.builder();
            for (Field field : fields.subList(from, Math.min(from + ASSIGNMENTS_PER_METHOD, fields.size()))) {
                FieldSpec.Builder declaration = FieldSpec.builder(field.type, field.name, PRIVATE);
                type.addField((split ? declaration : declaration.addModifiers(FINAL)).build());
                assignments.addStatement("this.$N = $L", field.name, field.initializer);
            }
            if (split) {
                String name = name("bind");
                constructor.addStatement(
                        "$N($L)", name, Syntax.arguments(parameters.stream().map(each -> CodeBlock.of("$N", each))));
                add(MethodSpec.methodBuilder(name)
                        .addModifiers(PRIVATE)
                        .addParameters(parameters)
                        .addCode(assignments.build()));
            } else {
                constructor.addCode(assignments.build());
            }
        }
        return type.addMethod(constructor.build()).addMethods(entries).addMethods(methods);
    }
}
