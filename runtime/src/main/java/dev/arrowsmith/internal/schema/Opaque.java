package dev.arrowsmith.internal.schema;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A vendor's type that Arrow lacks: the extension {@code arrow.opaque}, or a format of the vendor's own. */
public final class Opaque {
    public static final String EXTENSION = "arrow.opaque";

    private static final int HUGEINT_DIGITS = 39;

    private Opaque() {}

    /** Returns the vendor's name for a field's type, or null if the field is not opaque. */
    public static @Nullable String typeName(Field field) {
        if (!field.extension().equals(EXTENSION)) {
            return null;
        }
        Json parameters = Json.parse(field.metadata().get(Metadata.EXTENSION_METADATA));
        return Objects.requireNonNullElse(parameters.get("type_name").text(), "");
    }

    /** Returns whether a field has a format of its producer's own. It is no fault until the column is read. */
    static boolean isPrivate(Field field) {
        return field.format().startsWith("_");
    }

    /** Returns a tree in which Polars' 128-bit integers are plain bytes, so that they can be copied unread. */
    public static Field storage(Field field) {
        return field.format().equals("_pli128") || field.format().equals("_plu128")
                ? Field.of("w:16").named(field.name())
                : field.withChildren(
                        field.fields().stream().map(Opaque::storage).toList());
    }

    /** Returns a field's type, given its format's. DuckDB's 128-bit integers are laid out as whole decimals are. */
    static DataType typeOf(Field field, DataType stored) {
        String name = field.format().equals("w:16") ? typeName(field) : null;
        boolean unsigned = "uhugeint".equals(name);
        return unsigned || "hugeint".equals(name)
                ? new DataType(
                        Family.DECIMAL, Layout.FIXED, stored.width(), new DataType.Decimal(HUGEINT_DIGITS, 0, unsigned))
                : stored;
    }
}
