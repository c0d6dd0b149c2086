package dev.arrowsmith.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.error.Failures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link ArrowField}. Its format is parsed on demand, so an unread column may have any. */
public final class Field implements ArrowField {
    public static final long NULLABLE = 2;
    public static final long ORDERED = 1;
    public static final long KEYS_SORTED = 4;

    private final String name;
    private final String format;
    private final long flags;
    private final Metadata metadata;
    private final List<Field> children;
    private final @Nullable Field dictionary;
    private final List<String> constants;
    private final int depth;
    private final int treeSize;

    // Both are immutable, so a race only repeats the work.
    private @Nullable DataType type;
    private @Nullable SchemaImage image;

    /** Creates a field, and checks only that its tree is within the limits. */
    public Field(
            String name,
            String format,
            long flags,
            Metadata metadata,
            List<Field> children,
            @Nullable Field dictionary) {
        this(name, format, flags, metadata, children, dictionary, List.of());
    }

    private Field(
            String name,
            String format,
            long flags,
            Metadata metadata,
            List<Field> children,
            @Nullable Field dictionary,
            List<String> constants) {
        this.constants = List.copyOf(constants);
        this.name = name;
        this.format = format;
        this.flags = flags;
        this.metadata = metadata;
        this.children = List.copyOf(children);
        this.dictionary = dictionary;
        int deepest = dictionary == null ? 0 : dictionary.depth + 1;
        long fields = dictionary == null ? 1 : dictionary.treeSize + 1;
        for (Field child : children) {
            deepest = Math.max(deepest, child.depth + 1);
            fields += child.treeSize;
        }
        FieldRules.requireWithinLimits(deepest, fields);
        this.depth = deepest;
        this.treeSize = (int) fields;
    }

    /** Returns a field with no name, flags or metadata. */
    public static Field of(String format, Field... children) {
        return of(format, Arrays.asList(children));
    }

    public static Field of(String format, List<Field> children) {
        return new Field("", format, 0, Metadata.NONE, children, null);
    }

    /** Returns a field of indices into a dictionary. */
    public static Field encoded(String indexFormat, Field values) {
        return new Field("", indexFormat, 0, Metadata.NONE, List.of(), values);
    }

    /** Returns the field of a dictionary that holds these texts in every batch, as an enum's does. */
    public static Field ofConstants(List<String> constants) {
        return new Field("", "u", 0, Metadata.NONE, List.of(), null, constants);
    }

    /** Returns what {@link #ofConstants} was given, or nothing. No exported schema carries it, and equality ignores it. */
    public List<String> constants() {
        return constants;
    }

    /** Builds a field from a user's arguments. */
    public static Field checked(String name, String format, boolean nullable, ArrowField... children) {
        List<Field> fields = new ArrayList<>(children.length);
        for (ArrowField child : children) {
            fields.add((Field) requireNonNull(child, "child"));
        }
        Field field = of(FieldRules.requireCString(format, "format"), fields)
                .named(FieldRules.requireCString(name, "name"))
                .withNullable(nullable);
        field.type(name);
        return field;
    }

    @Override
    public Field withName(String newName) {
        return named(FieldRules.requireCString(newName, "name"));
    }

    /** Takes a name that is known to be fit for a C string. */
    public Field named(String newName) {
        return new Field(newName, format, flags, metadata, children, dictionary);
    }

    @Override
    public Field withNullable(boolean nullable) {
        return new Field(name, format, nullable ? flags | NULLABLE : flags & ~NULLABLE, metadata, children, dictionary);
    }

    public Field withChildren(List<Field> newChildren) {
        return new Field(name, format, flags, metadata, newChildren, dictionary);
    }

    public Field withMetadata(Metadata newMetadata) {
        return new Field(name, format, flags, newMetadata, children, dictionary);
    }

    @Override
    public Field withMetadata(Map<String, String> pairs) {
        Metadata added = Metadata.NONE;
        for (Map.Entry<String, String> pair : pairs.entrySet()) {
            added = added.with(
                    FieldRules.requireText(pair.getKey(), "key"), FieldRules.requireText(pair.getValue(), "value"));
        }
        return withMetadata(added);
    }

    /** Returns this field after checking the format and children of every field in its tree. */
    public Field validated() {
        validate("");
        return this;
    }

    private void validate(String path) {
        if (Opaque.isPrivate(this)) {
            return;
        }
        type(path);
        for (Field child : children) {
            child.validate(Failures.join(path, child.name));
        }
        if (dictionary != null) {
            dictionary.validate(path);
        }
    }

    /** Returns the parsed format. The first call checks it, and that the children suit it. */
    public DataType type() {
        return type(name);
    }

    /** Returns the parsed format, and reports a fault under the given path. */
    public DataType type(String path) {
        DataType parsed = type;
        if (parsed == null) {
            parsed = FieldRules.typeOf(this, path);
            type = parsed;
        }
        return parsed;
    }

    /** Returns the field of the values behind any dictionary or run-end encoding. */
    public Field decoded(String path) {
        if (type(path).layout() == Layout.RUN_END) {
            return children.get(1).decoded(path);
        }
        return dictionary == null ? this : dictionary.decoded(path);
    }

    /** Returns the name of the extension type, or the empty string. */
    public String extension() {
        return metadata().getOrDefault(Metadata.EXTENSION_NAME, "");
    }

    /** Returns {@link #children()} with their real type. */
    public List<Field> fields() {
        return children;
    }

    public Metadata rawMetadata() {
        return metadata;
    }

    /** Returns the number of fields in this tree, dictionaries included. */
    public int treeSize() {
        return treeSize;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String format() {
        return format;
    }

    @Override
    public boolean nullable() {
        return (flags & NULLABLE) != 0;
    }

    /** Returns whether the order of a dictionary's values has a meaning. */
    public boolean isOrdered() {
        return (flags & ORDERED) != 0;
    }

    @Override
    public long flags() {
        return flags;
    }

    @Override
    public Map<String, String> metadata() {
        return metadata.asMap();
    }

    @Override
    public List<ArrowField> children() {
        return Collections.unmodifiableList(children);
    }

    @Override
    public @Nullable Field dictionary() {
        return dictionary;
    }

    /** Returns the C structs of this tree, which are laid out once. */
    public SchemaImage image() {
        SchemaImage laidOut = image;
        if (laidOut == null) {
            laidOut = new SchemaImage(this);
            image = laidOut;
        }
        return laidOut;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Field that
                        && flags == that.flags
                        && name.equals(that.name)
                        && format.equals(that.format)
                        && metadata.equals(that.metadata)
                        && children.equals(that.children)
                        && Objects.equals(dictionary, that.dictionary));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, format, flags, metadata, children, dictionary);
    }

    @Override
    public String toString() {
        return FieldText.of(this);
    }
}
