package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Shape.Argument;
import dev.arrowsmith.processor.model.Shape.Member;
import dev.arrowsmith.processor.model.Shape.Member.Form;
import dev.arrowsmith.processor.model.Shape.Subclasses;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** A record, which is read by its accessors and restored by its canonical constructor. */
record RecordAnatomy(TypeUse type, TargetPackage home) implements Anatomy {
    /** Returns whether a field or method belongs to one of a record's components. */
    static boolean isOfComponent(Element member, TypeElement record) {
        return (member.getKind() == ElementKind.FIELD
                        || (member instanceof ExecutableElement method
                                && method.getParameters().isEmpty()))
                && record.getRecordComponents().stream()
                        .anyMatch(component -> component.getSimpleName().contentEquals(member.getSimpleName()));
    }

    @Override
    public List<Component> components() {
        TypeElement record = type.element();
        Map<String, List<Element>> byName = new LinkedHashMap<>();
        for (RecordComponentElement component : record.getRecordComponents()) {
            byName.put(component.getSimpleName().toString(), new ArrayList<>(List.of(component)));
        }
        for (Element member : record.getEnclosedElements()) {
            List<Element> declarations = byName.get(member.getSimpleName().toString());
            if (declarations != null && isOfComponent(member, record)) {
                declarations.add(member);
            }
        }
        return byName.values().stream()
                .map(declarations -> new Component(
                        declarations,
                        List.of(declarations.getFirst().getSimpleName().toString()),
                        null,
                        record,
                        type.arguments()))
                .toList();
    }

    @Override
    public List<Argument> arguments() {
        List<Component> components = components();
        boolean overloaded = Constructor.isOverloaded(type.element(), components.size());
        return components.stream()
                .map(component ->
                        new Argument(component.name(), nameOf(component), overloaded && component.isIgnored()))
                .toList();
    }

    /** Only a cast spells the type, and its erasure serves for that. A missing type is reported elsewhere. */
    private TypeName nameOf(Component component) {
        TypeMirror declared = component.element().asType();
        if (declared.getKind() == TypeKind.TYPEVAR) {
            String variable =
                    ((TypeVariable) declared).asElement().getSimpleName().toString();
            TypeUse argument = type.arguments().get(variable);
            return argument == null ? ClassName.OBJECT : argument.java().name();
        }
        return declared.getKind() == TypeKind.ERROR
                ? ClassName.OBJECT
                : TypeName.get(home.types().erasure(declared));
    }

    @Override
    public Subclasses subclasses() {
        return Subclasses.NONE;
    }

    @Override
    public Member reader(Component component, TypePosition site) {
        return new Member(component.name(), Form.METHOD);
    }

    @Override
    public @Nullable Member writer(Component component, TypePosition site) {
        return null;
    }
}
