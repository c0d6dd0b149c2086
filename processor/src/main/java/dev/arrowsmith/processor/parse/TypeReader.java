package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.JavaType;
import dev.arrowsmith.processor.report.Message;
import java.lang.annotation.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Builds a {@link TypeUse} by walking mirrors, which alone keep the annotations of each level. */
final class TypeReader {
    private final TypePosition site;
    private final TargetPackage home;
    private final boolean marked;
    private final Map<String, TypeUse> arguments;

    /** Reads types that are written in {@code scope}, whose type variables stand for {@code arguments}. */
    TypeReader(TypePosition site, Element scope, Map<String, TypeUse> arguments) {
        this.site = site;
        this.home = site.home();
        this.marked = Nullness.isMarked(scope);
        this.arguments = arguments;
    }

    /** Reads the type that some variables have and some methods return, with the annotations of them all. */
    TypeUse declaredBy(List<? extends Element> declarations) {
        List<TypeMirror> mirrors = new ArrayList<>();
        List<AnnotationMirror> annotations = new ArrayList<>();
        for (Element declaration : declarations) {
            mirrors.add(
                    declaration instanceof ExecutableElement method ? method.getReturnType() : declaration.asType());
            annotations.addAll(declaration.getAnnotationMirrors());
        }
        return read(mirrors, annotations);
    }

    TypeUse read(TypeMirror type) {
        return read(List.of(type), List.of());
    }

    private TypeUse read(List<TypeMirror> mirrors, List<AnnotationMirror> ofDeclaration) {
        TypeMirror type = mirrors.getFirst();
        List<AnnotationMirror> annotations = new ArrayList<>(ofDeclaration);
        mirrors.forEach(mirror -> annotations.addAll(mirror.getAnnotationMirrors()));
        TypeElement annotation = Nullness.among(annotations).orElse(null);
        return switch (type.getKind()) {
            case ERROR -> throw site.unresolved(type);
            case ARRAY -> array(part(mirrors, 0), annotation);
            case DECLARED -> declared(mirrors, annotation);
            case TYPEVAR -> variable((TypeVariable) type, annotation);
            case WILDCARD -> wildcard(mirrors);
            default -> primitive(type.getKind());
        };
    }

    private TypeUse primitive(TypeKind kind) {
        if (!kind.isPrimitive()) {
            throw site.refuse(Message.UNSUPPORTED_TYPE, kind.name().toLowerCase(Locale.ROOT));
        }
        TypeMirror plain = home.types().getPrimitiveType(kind);
        return use(plain, TypeName.get(plain), false, null, List.of());
    }

    private TypeUse array(TypeUse element, @Nullable TypeElement annotation) {
        TypeName name = ArrayTypeName.of(element.java().annotated());
        return use(home.types().getArrayType(element.mirror()), name, !marked, annotation, List.of(element));
    }

    private TypeUse declared(List<TypeMirror> mirrors, @Nullable TypeElement annotation) {
        DeclaredType type = (DeclaredType) mirrors.getFirst();
        TypeElement element = (TypeElement) type.asElement();
        if (!home.canReach(element)) {
            throw site.refuse(Message.INACCESSIBLE, home, element.getQualifiedName());
        }
        int count = type.getTypeArguments().size();
        if (count != element.getTypeParameters().size()) {
            throw site.refuse(Message.RAW_TYPE, element.getSimpleName());
        }
        return declared(
                element,
                IntStream.range(0, count).mapToObj(i -> part(mirrors, i)).toList(),
                annotation);
    }

    /** Returns the use of a class with these type arguments. */
    TypeUse declared(TypeElement element, List<TypeUse> parts, @Nullable TypeElement annotation) {
        home.mention(element);
        ClassName raw = ClassName.get(element);
        if (parts.isEmpty()) {
            return use(element.asType(), raw, !marked, annotation, List.of());
        }
        TypeMirror mirror = home.types()
                .getDeclaredType(element, parts.stream().map(TypeUse::mirror).toArray(TypeMirror[]::new));
        TypeName name = ParameterizedTypeName.get(
                raw, parts.stream().map(part -> part.java().annotated()).toArray(TypeName[]::new));
        return use(mirror, name, !marked, annotation, parts);
    }

    private TypeUse variable(TypeVariable variable, @Nullable TypeElement annotation) {
        String name = variable.asElement().getSimpleName().toString();
        TypeUse argument = arguments.get(name);
        if (argument == null) {
            throw site.refuse(Message.UNSUPPORTED_TYPE, name);
        }
        return use(
                argument.mirror(),
                argument.java().name(),
                argument.nullable() || !marked,
                annotation == null ? argument.annotation() : annotation,
                argument.parts());
    }

    private TypeUse wildcard(List<TypeMirror> mirrors) {
        WildcardType type = (WildcardType) mirrors.getFirst();
        Types types = home.types();
        if (partsOf(type).isEmpty()) {
            return use(type, WildcardTypeName.subtypeOf(Object.class), false, null, List.of());
        }
        TypeUse bound = part(mirrors, 0);
        boolean upper = type.getSuperBound() == null;
        TypeName name = bound.java().annotated();
        return use(
                upper ? types.getWildcardType(bound.mirror(), null) : types.getWildcardType(null, bound.mirror()),
                upper ? WildcardTypeName.subtypeOf(name) : WildcardTypeName.supertypeOf(name),
                false,
                null,
                List.of(bound));
    }

    private TypeUse part(List<TypeMirror> mirrors, int index) {
        List<TypeMirror> parts = mirrors.stream()
                .map(TypeReader::partsOf)
                .filter(all -> index < all.size())
                .map(all -> all.get(index))
                .toList();
        return read(parts, List.of());
    }

    /** Returns an array's element, a class's type arguments, or a wildcard's bound. */
    static List<TypeMirror> partsOf(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> List.of(((ArrayType) type).getComponentType());
            case DECLARED -> List.copyOf(((DeclaredType) type).getTypeArguments());
            case WILDCARD ->
                Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
                        .filter(Objects::nonNull)
                        .toList();
            default -> List.of();
        };
    }

    private TypeUse use(
            TypeMirror mirror,
            TypeName name,
            boolean nullableByDefault,
            @Nullable TypeElement annotation,
            List<TypeUse> parts) {
        List<AnnotationSpec> onType = copy(annotation, ElementType.TYPE_USE);
        List<AnnotationSpec> onParameter = onType.isEmpty() ? copy(annotation, ElementType.PARAMETER) : List.of();
        boolean hasNullablePart = parts.stream()
                .anyMatch(part -> part.isAnnotatedNullable() || part.java().hasNullablePart());
        boolean nullable = annotation == null ? nullableByDefault : Nullness.isNullable(annotation);
        return new TypeUse(
                mirror, new JavaType(name, onType, onParameter, hasNullablePart), nullable, annotation, parts);
    }

    /** A record from a jar may carry an annotation that the user's own code cannot name. */
    private List<AnnotationSpec> copy(@Nullable TypeElement annotation, ElementType place) {
        if (annotation == null
                || annotation.asType().getKind() == TypeKind.ERROR
                || !home.canReach(annotation)
                || !Nullness.appliesTo(annotation, place)) {
            return List.of();
        }
        return List.of(AnnotationSpec.builder(ClassName.get(annotation)).build());
    }
}
