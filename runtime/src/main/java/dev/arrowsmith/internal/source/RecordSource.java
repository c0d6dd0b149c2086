package dev.arrowsmith.internal.source;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Implements {@code toRecordSource}: a record for each struct, and a sealed interface for each union. */
public final class RecordSource {
    /** A constructor has 255 slots. It takes one itself, and a {@code long} or {@code double} takes two. */
    private static final int MAX_SLOTS = 254;

    private static final int MAX_UNION_CASES = 127;

    private final SourceFile file;
    private final Types types;
    private final boolean snakeCase;

    private RecordSource(String name, boolean snakeCase) {
        this.file = new SourceFile(name);
        this.types = new Types(file, this);
        this.snakeCase = snakeCase;
    }

    /** Returns the source file of a record that reads a schema. */
    public static String of(Field schema, String name) {
        JavaNames.requireRecordName(requireNonNull(name, "name"));
        Field struct = schema.validated().decoded("");
        if (struct.type().family() != Family.STRUCT) {
            throw refusal(
                    schema.name(),
                    "found " + FieldText.brief(schema) + ", but a record reads a struct or a record batch."
                            + " Make it a column with ArrowData.batch");
        }
        return new RecordSource(name, favoursSnakeCase(struct) > 0).root(struct, name);
    }

    static ArrowException refusal(String path, String problem) {
        return Failures.at(Code.TYPE, path, problem);
    }

    private static int favoursSnakeCase(Field encoded) {
        Field field = encoded.decoded("");
        Family family = field.type().family();
        int votes = 0;
        for (Field child : field.fields()) {
            votes += favoursSnakeCase(child);
            votes += field.type().isList() ? 0 : JavaNames.favoursSnakeCase(child.name(), family == Family.UNION);
        }
        return votes;
    }

    private String root(Field struct, String name) {
        AnnotationText attributes = recordAttributes();
        List<String> components = components(struct, new ValuePosition(attributes, "", name, 0, true));
        attributes.metadata(struct);
        return file.text(attributes.as(ArrowRecord.class) + "\n" + SourceFile.header(name, components, ""));
    }

    private AnnotationText recordAttributes() {
        AnnotationText attributes = new AnnotationText(file);
        if (snakeCase) {
            attributes.add("naming", file.use(ArrowRecord.class) + ".Naming.SNAKE_CASE");
        }
        return attributes;
    }

    /** Declares the record of a struct, and returns its name. */
    String nested(Field struct, ValuePosition site) {
        String name = file.newMember(JavaNames.type(site.noun(), "Struct"), site.path());
        file.define(name, SourceFile.header(name, components(struct, site), "") + " {}");
        return name;
    }

    /** Declares the sealed interface of a union, and returns its name. */
    String sealed(Field union, ValuePosition site) {
        site.attributes().storageDiffers = true;
        if (union.fields().isEmpty()) {
            return file.use(Void.class);
        }
        if (union.fields().size() <= MAX_UNION_CASES) {
            boolean dense = union.type().layout() == Layout.DENSE_UNION;
            site.attributes().kind(dense ? ArrowKind.DENSE_UNION : ArrowKind.SPARSE_UNION);
        }
        requireDistinctNames(union, site);
        String name = file.newMember(JavaNames.type(site.noun(), "Union"), site.path());
        file.define(name, "public sealed interface " + name + " {}");
        for (Field child : union.fields()) {
            declareCase(child, name, site.component(child.name(), new AnnotationText(file)));
        }
        return name;
    }

    private void declareCase(Field child, String supertype, ValuePosition site) {
        String name = file.newMember(JavaNames.type(child.name(), "Case"), site.path());
        Field values = child.decoded(site.path());
        List<String> components = switch (values.type().family()) {
            case STRUCT -> components(values, site);
            case NULL -> List.of();
            // A null in a union's child is a null row, so the value of a case needs no box.
            default -> {
                AnnotationText attributes = new AnnotationText(file);
                ValuePosition value =
                        new ValuePosition(attributes, site.path(), child.name() + " value", site.depth() + 1, true);
                yield List.of(component(child, types.of(child, /* boxed= */ false, value), "value", attributes));
            }
        };
        String annotation = "";
        if (!JavaNames.implies(name, child.name(), snakeCase)) {
            AnnotationText attributes = recordAttributes();
            attributes.name(child.name(), site.path());
            annotation = attributes.as(ArrowRecord.class) + "\n";
        }
        file.define(name, annotation + SourceFile.header(name, components, supertype) + " {}");
    }

    private List<String> components(Field struct, ValuePosition site) {
        int spareSlots = MAX_SLOTS - struct.fields().size();
        if (spareSlots < 0) {
            throw refusal(
                    site.path(),
                    "it has " + struct.fields().size() + " columns, but a Java record holds at most " + MAX_SLOTS
                            + ". Select fewer, or read them one by one with ArrowData.child");
        }
        requireDistinctNames(struct, site);
        Set<String> taken = new HashSet<>(file.hiddenPackages());
        List<String> components = new ArrayList<>();
        for (Field child : struct.fields()) {
            AnnotationText attributes = new AnnotationText(file);
            ValuePosition own = site.component(child.name(), attributes);
            String type = types.of(child, own);
            if ((type.equals("long") || type.equals("double")) && spareSlots-- <= 0) {
                type = file.use(type.equals("long") ? Long.class : Double.class);
            }
            String identifier = JavaNames.unique(JavaNames.component(child.name()), taken);
            if (!JavaNames.implies(identifier, child.name(), snakeCase)) {
                attributes.name(child.name(), own.path());
            }
            components.add(component(child, type, identifier, attributes));
            site.attributes().storageDiffers |= attributes.storageDiffers;
        }
        return components;
    }

    private static String component(Field field, String type, String identifier, AnnotationText attributes) {
        attributes.metadata(field);
        String annotation = attributes.isEmpty() ? "" : attributes.as(ArrowColumn.class);
        return SourceFile.annotated(annotation, type + " " + identifier);
    }

    private static void requireDistinctNames(Field parent, ValuePosition site) {
        Set<String> names = new HashSet<>();
        for (Field child : parent.fields()) {
            if (!names.add(child.name())) {
                throw refusal(
                        site.path(),
                        "it has two columns named " + Failures.quote(child.name())
                                + ", which a record cannot tell apart. Rename one");
            }
        }
    }
}
