package dev.arrowsmith.processor.parse;

import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Composite;
import dev.arrowsmith.processor.model.JavaType;
import dev.arrowsmith.processor.report.Message;
import dev.arrowsmith.processor.report.Report;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Checks an annotated record, class or package, and describes the classes that are generated for it. */
public final class CodecParser {
    private final Element origin;
    private final ProcessingEnvironment environment;
    private final Report report;

    private CodecParser(Element origin, ProcessingEnvironment environment, Report report) {
        this.origin = origin;
        this.environment = environment;
        this.report = report;
    }

    /** Returns nothing if there is a fault. A generic type has no class either, and is checked where it is used. */
    public static List<Codec> parse(Element origin, ProcessingEnvironment environment, Report report) {
        CodecParser parser = new CodecParser(origin, environment, report);
        List<TypeElement> types = origin instanceof TypeElement type ? List.of(type) : parser.listedTypes();
        List<Codec> codecs =
                types.stream().flatMap(type -> parser.parse(type).stream()).toList();
        return report.isClean() ? codecs : List.of();
    }

    private List<TypeElement> listedTypes() {
        TargetPackage home = new TargetPackage(origin, /* exportOnly= */ false, environment, report);
        Attributes attributes = Attributes.of(origin, Annotations.MAPPINGS);
        TypePosition site = TypePosition.of(home, origin, "@ArrowMappings").with(attributes);
        return site.attempt(() -> {
                    site.requireResolvedAttributes();
                    AdapterParser.checkDefaults(site);
                    return attributes.peek(Attribute.TYPES, TypeMirror.class).stream()
                            .flatMap(type -> listed(type, site).stream())
                            .distinct()
                            .toList();
                })
                .orElse(List.of());
    }

    /** Returns nothing for a type that its own annotation gives a class in this package. */
    private static Optional<TypeElement> listed(TypeMirror type, TypePosition site) {
        TargetPackage home = site.home();
        if (!(home.types().asElement(type) instanceof TypeElement element)
                || !Annotations.isRecordOrClass(element)
                || home.isOfJdk(element)) {
            site.report(Attribute.TYPES, Message.CANNOT_BE_LISTED, home.types().erasure(type));
            return Optional.empty();
        }
        if (!home.canReach(element)) {
            site.report(Attribute.TYPES, Message.INACCESSIBLE, home, element.getQualifiedName());
            return Optional.empty();
        }
        return Optional.of(element).filter(it -> !home.isInPackage(it) || !Annotations.isAnnotated(it));
    }

    private Optional<Codec> parse(TypeElement element) {
        boolean isTable = Annotations.find(element, Annotations.TABLE).isPresent();
        boolean isRow = Annotations.find(element, Annotations.RECORD).isPresent();
        if (isTable && isRow) {
            report.add(origin, Message.RECORD_AND_TABLE.format(element.getSimpleName()));
            return Optional.empty();
        }
        if (!element.getTypeParameters().isEmpty()) {
            if (isTable) {
                report.add(origin, Message.GENERIC_TABLE.format(element.getSimpleName()));
            }
            return Optional.empty();
        }
        if (element.equals(origin) && element.getModifiers().contains(ABSTRACT) && !isRow) {
            return Optional.empty(); // Its fields are checked in each subclass.
        }
        TargetPackage.nesting(element)
                .filter(type -> type.getModifiers().contains(PRIVATE))
                .forEach(type -> report.add(
                        origin, Message.PRIVATE_RECORD.format(element.getSimpleName(), type.getSimpleName())));

        boolean exportOnly = Attributes.of(element, Annotations.RECORD)
                .take(Attribute.EXPORT_ONLY, Boolean.class)
                .orElse(false);
        TargetPackage home = new TargetPackage(origin, exportOnly, environment, report);
        home.mention(element);
        ClassName type = ClassName.get(element);
        TypePosition site =
                TypePosition.of(home, element, element.getSimpleName().toString());
        TypeUse self =
                new TypeUse(element.asType(), new JavaType(type, List.of(), List.of(), false), false, null, List.of());
        if (!isTable && !isRow && Annotations.find(element, Annotations.VALUE).isPresent()) {
            site.attempt(() -> ValueParser.of(self, site.inPackageOf(origin)));
            return Optional.empty();
        }
        Optional<Composite> row = site.attempt(() -> Cases.areDeclaredBy(element, home) && !isTable
                ? SealedParser.parse(self, site.inPackageOf(origin))
                : StructParser.parse(self, site.inPackageOf(origin), isTable));
        ClassName name = ClassName.get(home.packageName(), String.join("_", type.simpleNames()) + "Arrow");
        for (String member : Codec.MEMBER_CLASSES) {
            if (!isTable && home.mentions(ClassName.get("", member))) {
                report.add(origin, Message.HIDDEN_BY_MEMBER.format(member, name.simpleName()));
            }
        }
        checkRuntime(home);
        // An incremental build has the user's other classes only as class files.
        if (home.find(name.canonicalName()).filter(CodecParser::isUsersOwn).isPresent()) {
            report.add(origin, Message.CLASS_NAME_TAKEN.format(element.getSimpleName(), name.canonicalName()));
        }
        boolean isPublic =
                TargetPackage.nesting(element).allMatch(at -> at.getModifiers().contains(PUBLIC));
        return row.map(parsed -> new Codec(name, isPublic, isTable, exportOnly, parsed, home.surroundings(isPublic)));
    }

    private void checkRuntime(TargetPackage home) {
        int version = home.find(Codec.LINKAGE).stream()
                .flatMap(linkage -> ElementFilter.fieldsIn(linkage.getEnclosedElements()).stream())
                .filter(field -> field.getSimpleName().contentEquals("VERSION"))
                .mapToInt(field -> (Integer) requireNonNull(field.getConstantValue()))
                .findFirst()
                .orElse(1);
        if (version != Codec.SPI_VERSION) {
            report.add(origin, Message.OTHER_RUNTIME.format(Codec.SPI_VERSION, version));
        }
    }

    private static boolean isUsersOwn(TypeElement type) {
        return type.asType().getKind() == TypeKind.DECLARED && !isGenerated(type);
    }

    /** Returns whether this processor, of any release, wrote a class. */
    public static boolean isGenerated(TypeElement type) {
        return type.getSimpleName().toString().endsWith("Arrow")
                && ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                        .anyMatch(field -> field.asType().toString().startsWith("dev.arrowsmith.spi."));
    }
}
