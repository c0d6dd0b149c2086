package dev.arrowsmith.internal.source;

import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TensorType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the Java type of a field, going inward through its lists and maps. */
record Types(SourceFile file, RecordSource records) {
    private static final Set<String> PRIMITIVES = JavaNames.words("boolean byte short int long float double");

    /** Returns a box where the field can be null. */
    String of(Field encoded, ValuePosition site) {
        return of(encoded, canBeNull(encoded), site);
    }

    String of(Field encoded, boolean boxed, ValuePosition site) {
        Field field = encoded.decoded(site.path());
        site.attributes().storageDiffers |= !field.equals(encoded);
        return switch (field.type().family()) {
            case STRUCT -> records.nested(field, site);
            case UNION -> records.sealed(field, site);
            case LIST -> list(field, site);
            case MAP -> map(field.fields().getFirst(), site);
            default -> file.use(Scalars.of(encoded, field, boxed, site, file));
        };
    }

    private static boolean canBeNull(Field field) {
        Field values = field.type().layout() == Layout.RUN_END ? field.fields().get(1) : field.dictionary();
        return field.nullable() || (values != null && canBeNull(values));
    }

    private String list(Field field, ValuePosition site) {
        DataType type = field.type();
        AnnotationText attributes = site.attributes();
        TensorType tensor = TensorType.of(field, site.path());
        List<Integer> shape = tensor == null || tensor.shape().isEmpty() ? List.of(type.width()) : tensor.shape();
        if (site.outermost() && type.layout() == Layout.FIXED_LIST) {
            attributes.add(
                    "shape", JavaText.array(shape.stream().map(String::valueOf).toList()));
            // A tensor's mapping writes the extension's metadata itself.
            attributes.storageDiffers |= tensor != null;
        } else if (site.outermost() && field.format().equals("+L")) {
            attributes.kind(ArrowKind.LARGE_LIST);
        } else {
            attributes.storageDiffers |= !field.format().equals("+l");
        }
        Field child = field.fields().getFirst();
        // A tensor's child is flagged nullable whatever it holds.
        String java = of(child, tensor == null && canBeNull(child), site.element(shape.size()));
        if (java.equals("byte")) {
            attributes.kind(ArrowKind.INT8);
        }
        if (PRIMITIVES.contains(java)) {
            return java + "[]".repeat(shape.size());
        }
        return (file.use(List.class) + "<").repeat(shape.size()) + java + ">".repeat(shape.size());
    }

    /** No attribute reaches a map's key, so a key that needs one, or has no value equality, gives a list of entries. */
    private String map(Field entries, ValuePosition site) {
        Field key = entries.fields().getFirst();
        Field plainKey = key.decoded(site.path());
        Field value = entries.fields().get(1);
        boolean isText = plainKey.type().family() == Family.TEXT;
        if (isText || plainKey.format().matches("[bcsil]|tdD")) {
            site.attributes().storageDiffers |= isText && !key.format().equals("u");
            ValuePosition keySite = site.component("key", new AnnotationText(file));
            String keyType = isText ? file.use(String.class) : of(plainKey, /* boxed= */ true, keySite);
            String valueType = of(value, /* boxed= */ true, site.element(2));
            return file.use(Map.class) + "<" + keyType + ", " + valueType + ">";
        }
        site.attributes().storageDiffers = true;
        ValuePosition element = site.element(1);
        ValuePosition entry =
                new ValuePosition(site.attributes(), element.path(), element.noun() + " entry", element.depth(), false);
        return file.use(List.class) + "<"
                + records.nested(Field.of("+s", key.named("key"), value.named("value")), entry) + ">";
    }
}
